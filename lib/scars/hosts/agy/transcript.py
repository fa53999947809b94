"""Antigravity's transcripts. Calls have no ids there: results follow their calls in order."""

from __future__ import annotations

import os
import re
from itertools import islice

from scars.hosts import calls
from scars.hosts.calls import agent_words, record, records, string
from scars.hosts.homes import home
from scars.hosts.readers import find
from scars.hosts.tail import lenient_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record

NAME = "agy"
WRITERS = ("write_to_file", "write_file", "replace_file_content", "multi_replace_file_content", "edit_file")
NEW_TEXT = ("CodeContent", "Content", "ReplacementContent", "Replacement")
is_bookkeeping = bytes.isspace


def fullest(path: str) -> str:
    full = os.path.join(os.path.dirname(path), "transcript_full.jsonl")
    return full if os.path.isfile(full) else path


def paths(session: str = "*") -> list[str]:
    found = find(home(NAME), f"antigravity*/brain/{session}/.system_generated/logs/transcript*.jsonl")
    return list(dict.fromkeys(map(fullest, found)))


def _arguments(call: Record) -> Record:
    """The short transcript encodes each argument as JSON once more."""
    arguments = record(call.get("args"))
    decoded = {key: lenient_row(f'{{"v":{value}}}'.encode(errors="replace")) for key, value in arguments.items()}
    twice = all(isinstance(value, str) for value in arguments.values()) and all(decoded.values())
    return {key: row["v"] for key, row in decoded.items()} if twice else arguments


def head(path: str) -> Record:
    """No row names the project, so the folder of the first command stands in for it."""
    with open(path, "rb") as file:
        rows = map(lenient_row, islice(file, 200))
        if "step_index" not in next(rows, {}):
            return {}
        folders = (_arguments(call).get("Cwd") for row in rows for call in records(row.get("tool_calls")))
        cwd = next(filter(None, folders), "")
    return {"session": os.path.basename(path.partition("/.system_generated/")[0]), "host": NAME, "cwd": cwd}


def _tool_action(call_id: str, call: Record) -> Action:
    tool, arguments = string(call.get("name")), _arguments(call)
    target = arguments.get("TargetFile") or arguments.get("AbsolutePath") or arguments.get("Path")
    if tool == "run_command":
        action = calls.tool_action(call_id, tool, "exec", arguments.get("CommandLine"))
        return action | {"cwd": arguments["Cwd"]} if arguments.get("Cwd") else action
    if tool in WRITERS:
        chunks = [arguments, *records(arguments.get("ReplacementChunks"))]
        text = "\n".join(string(chunk[key]) for chunk in chunks for key in NEW_TEXT if key in chunk)
        return calls.tool_action(call_id, tool, "write", text, target)
    if tool in ("view_file", "read_file"):
        return calls.tool_action(call_id, tool, "read", "", target)
    return calls.other_action(call_id, tool, arguments)


def _result(action: Action, row: Record) -> Action:
    content = string(row.get("content") or row.get("error"))
    failed = row.get("status") == "ERROR" or row.get("type") == "ERROR_MESSAGE"
    if action["action"] != "exec" or failed:
        return calls.finish(action, not failed, content)
    header, _, output = content.replace("Command output:", "Output:", 1).partition("Output:\n")
    worded = re.search(r"ommand exited with code (-?\d+)", header)
    code = row.get("exit_code", int(worded[1]) if worded else None)
    return calls.finish(action, None if code is None else code == 0, output)


def actions(rows: Iterable[Record], head: Record) -> Iterator[Action]:
    waiting: list[Action] = []
    for row in rows:
        kind, content = row.get("type"), string(row.get("content"))
        step, common = f"step-{row.get('step_index')}", {**head, "ts": row.get("created_at")}
        if kind in ("USER_INPUT", "PLANNER_RESPONSE"):
            yield from waiting
            waiting = [common | _tool_action(f"{step}.{n}", c) for n, c in enumerate(records(row.get("tool_calls")))]
        if kind == "USER_INPUT" and row.get("source") == "USER_EXPLICIT":
            if text := content.partition("<USER_REQUEST>")[2].rpartition("</USER_REQUEST>")[0].strip():
                yield common | calls.prompt_action(step, text)
        elif kind == "PLANNER_RESPONSE":
            if content:
                yield common | agent_words(step, content)
        elif waiting and (row.get("source") == "MODEL" or kind == "ERROR_MESSAGE"):
            yield _result(waiting.pop(0), row)
    yield from waiting
