"""MemoryHooker's commands are hook calls that arrive as arguments. Hook lines come here without click."""

from __future__ import annotations

import gc
import os
import sys
import time
from types import SimpleNamespace

from scars.base import ScarsError
from scars.base.ids import DEFAULT_SESSION
from scars.cli._catalogue import SUMMARIES
from scars.hook import read_payload, split_arguments
from scars.hosts.claude import payload as claude
from scars.hosts.fields import text_of
from scars.hosts.manual import payload as manual
from scars.hosts.replies import hook_output
from scars.log.writer import append_own
from scars.respond import report, respond
from scars.workspace.cache import close_caches
from scars.workspace.workspace import open_workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Record
    from scars.hosts import Host
    from scars.workspace.workspace import Workspace

    Options = dict[str, str]  # the common options, as `split_arguments` gives them

EVENTS = ("SessionStart", "UserPromptSubmit")
FORMATS = ("json", "plain")
PROMPT_FIELDS = ("prompt", "user_prompt", "text", "message")
USAGE = f"usage: scars hook-run {'|'.join(EVENTS)} [--format {'|'.join(FORMATS)}]; `scars-hook` takes every event"
# A hook line does not say which host it is in, so `doctor` knows it by this name.
HOOK_LINE = SimpleNamespace(**vars(manual) | {"NAME": "hook-run"})


def given_options() -> Options:
    from scars.cli._options import COMMON, common

    return {f"--{name}": value for name in COMMON if (value := common(name.replace("-", "_")))}


def hook_call(event: str, payload: Record, options: Options) -> tuple[Workspace, Call]:
    prompts = [text_of(payload[name]) for name in PROMPT_FIELDS if name in payload]
    found = {"prompt": next(filter(str.strip, prompts), "")} if prompts else {}
    call = claude.parse(payload | found | {"hook_event_name": event}, event)
    call["session"] = options.get("--session-id") or call["session"] or DEFAULT_SESSION
    root, config, state_dir = (options.get(name) for name in ("--root", "--config", "--state-dir"))
    return open_workspace(root, config, state_dir, cwd=call["cwd"], for_hook=True), call


def reply_text(event: str, payload: Record, options: Options, host: Host = manual) -> str:
    ws, call = hook_call(event, payload, options)
    try:
        ws.settings  # noqa: B018  # a missing or broken settings file is an error even when there is nothing to say
        return respond(ws, host, call).get("text", "")
    except Exception as error:
        if host is not manual:  # nobody is watching
            ws.deadline = time.monotonic()
            report(ws, {"type": "hook.failed", "host": host.NAME, "error": str(error)[:2000]})
        raise
    finally:
        close_caches(ws)


def hook_run(event: str, form: str, options: Options) -> str:
    text = reply_text(event, _payload(), options, HOOK_LINE)
    return hook_output(event, text, False) if form == "json" else text


def record_search(options: Options) -> None:
    # A caller that names the session may have left an idle pipe open.
    ws, call = hook_call("SessionStart", {} if "--session-id" in options else _payload(), options)
    ws.settings  # noqa: B018
    ws.deadline = time.monotonic()  # so that it waits for no lock
    append_own(ws, [{"type": "session.searched", "session": call["session"]}])


def _payload() -> Record:
    """One that is too large is no fault of the set-up, so it does not fail the hook."""
    try:
        return read_payload()
    except ScarsError as error:
        print(f"scars: {error}", file=sys.stderr)
        return {}


def _reply(words: list[str], options: Options) -> str:
    name, *rest = (part for word in words for part in (word.split("=", 1) if word[:2] == "--" else [word]))
    if name == "record-search":
        record_search(options)
        return ""
    form = "json"
    if "--format" in rest[:-1]:
        form = rest.pop(rest.index("--format") + 1)
        rest.remove("--format")
    if name != "hook-run" or len(rest) != 1 or rest[0] not in EVENTS or form not in FORMATS:
        raise ScarsError(USAGE)
    return hook_run(rest[0], form, options)


def run_if_hook_line(arguments: list[str]) -> None:
    """Ends the process, with status 0 or 1, unless the arguments turn out to call another command."""
    words, options = split_arguments(arguments)
    if next((word for word in words if word in SUMMARIES), "hook-run") not in ("hook-run", "record-search"):
        return
    gc.disable()
    status = 1
    try:
        if reply := _reply(words or [""], options):
            sys.stdout.buffer.write(reply.encode("utf-8", "replace") + b"\n")
            sys.stdout.flush()
        status = 0
    except Exception as error:
        print("scars:", error if isinstance(error, ScarsError | OSError) else repr(error), file=sys.stderr, flush=True)
    finally:
        os._exit(status)  # it saves the interpreter's tear-down
