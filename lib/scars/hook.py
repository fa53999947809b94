"""`scars-hook PROVIDER [EVENT]`: the lean entry point. It never approves a tool and always exits 0."""

from __future__ import annotations

import gc
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Record
    from scars.workspace.workspace import Workspace

USUAL_PAYLOAD_BYTES = 1 << 16
MAX_PAYLOAD_BYTES = 32 << 20
# In place of an event: run the jobs that are due, for a host that does not wait or for one that does.
JOB_SECONDS = {"jobs": 540, "jobs-now": 8}
OPTIONS = ("--root", "--config", "--state-dir", "--session-id")
USAGE = """Usage: scars-hook PROVIDER [EVENT] [--root DIR] [--config FILE] [--state-dir DIR] [--session-id ID]

Answers the hook payload on standard input. PROVIDER is one of {providers}.
`scars install-snippet --provider PROVIDER` prints the configuration that calls it."""


def usage() -> str:
    from scars.hosts import NAMES

    return USAGE.format(providers=", ".join(NAMES))


def split_arguments(arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    words: list[str] = []
    options, rest = {}, iter(arguments)
    for argument in rest:
        name, equals, value = argument.partition("=")
        if argument == "--":
            words += rest
        elif name in OPTIONS:
            options[name] = value if equals else next(rest, "")
        else:
            words.append(argument)
    return words, options


def read_payload() -> Record:
    """Input that is no JSON object is plain text, as git and scripts send it."""
    import json

    data = b"" if sys.stdin is None or sys.stdin.isatty() else sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)
    if len(data) > USUAL_PAYLOAD_BYTES:
        from scars.base import ScarsError
        from scars.base.jsonl import size_problem

        if problem := size_problem(data, MAX_PAYLOAD_BYTES):
            raise ScarsError(f"the payload is {problem}")
    text = data.decode("utf-8", "replace").removeprefix("\ufeff")
    try:
        payload = json.loads(text)
    except (ValueError, RecursionError):
        return {"text": text}
    if "\\ud" in text or "\\uD" in text:  # JavaScript hosts can cut an emoji in half
        payload = json.loads(json.dumps(payload, ensure_ascii=False).encode("utf-8", "replace"))
    return payload if isinstance(payload, dict) else {"text": text}


def answer(arguments: list[str]) -> str:
    from scars import hosts
    from scars.base import ScarsError
    from scars.respond import about_failure, report, respond
    from scars.workspace.cache import close_caches
    from scars.workspace.workspace import open_workspace

    words, options = split_arguments(arguments)
    provider, event = (*words, "", "")[:2]
    host, call, ws = None, None, None

    def workspace(call: Call | None) -> Workspace:
        root, config, state_dir = (options.get(name) for name in OPTIONS[:3])
        return open_workspace(root, config, state_dir, cwd=call["cwd"] if call else None, for_hook=True)

    try:
        hosts.load(provider)  # a wrong name is an error before any input is awaited
        # A script that gives its text as arguments may have left an idle pipe open.
        payload = {} if provider == "manual" and words[2:] else read_payload()
        host = hosts.caller(provider, payload)
        if not host:
            return ""
        call = host.parse(payload | ({"argv": words[2:]} if words[2:] else {}), event or None)
        call["session"] = options.get("--session-id") or call["session"]
        ws = workspace(call)
        if event in JOB_SECONDS:
            from scars.jobs.due import run_due_jobs

            run_due_jobs(ws, JOB_SECONDS[event])
            return host.reply(call, {})
        return host.reply(call, respond(ws, host, call))
    except Exception as error:
        message = str(error) if isinstance(error, ScarsError | OSError) else f"{type(error).__name__}: {error}"
        print(f"scars-hook: {message}", file=sys.stderr)
        try:
            ws = ws or workspace(call)
            ws.deadline = time.monotonic()
            report(ws, {"type": "hook.failed", "host": provider[:40], "error": message[:2000]})
        except (ScarsError, OSError):  # mostly the same cause again, which has just been named
            pass
        return host.reply(call, about_failure(host, call, message)) if host and call else ""
    finally:
        if ws:
            close_caches(ws)


def main(status_if_broken: int = 0) -> None:
    status = 0
    gc.disable()  # before `answer` imports the rest: collecting while modules load costs 1.5 ms
    try:
        from scars.base.places import use_utf8_names

        use_utf8_names()
        asks_for_help = sys.argv[1:] in ([], ["-h"], ["--help"])
        reply = usage() if asks_for_help else answer(sys.argv[1:])
        if reply:
            sys.stdout.buffer.write(reply.encode("utf-8", "replace") + b"\n")
        sys.stdout.flush()
        sys.stderr.flush()
    except Exception as error:  # such as a broken install, in which not even the log can be reached
        print(f"scars-hook: cannot run: {type(error).__name__}: {error}", file=sys.stderr, flush=True)
        status = status_if_broken
    finally:
        os._exit(status)  # whatever happened; it also saves the interpreter's tear-down
