"""Antigravity's transcripts. Calls have no ids there: results follow their calls in order."""

from __future__ import annotations

import os
import re
from itertools import islice

from scars.hosts.actions import (
    agent_words,
    edit_action,
    other_action,
    placed,
    session_fields,
    shell_action,
    tool_action,
    typed_prompts,
    whole_write,
    with_result,
)
from scars.hosts.agy import home
from scars.hosts.fields import parsed, record, records, string
from scars.hosts.jsonl import JsonlStore
from scars.hosts.tail import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record
    from scars.hosts.interfaces import Head

NAME = "agy"
EDITORS = ("replace_file_content", "multi_replace_file_content", "edit_file")


def fullest(path: str) -> str:
    full = os.path.join(os.path.dirname(path), "transcript_full.jsonl")
    return full if os.path.isfile(full) else path


def paths(session: str) -> list[str]:
    found = find(home(), f"antigravity*/brain/{session}/.system_generated/logs/transcript*.jsonl")
    return list(dict.fromkeys(map(fullest, found)))


def _arguments(call: Record) -> Record:
    """The short transcript encodes each argument as JSON once more."""
    arguments = record(call.get("args"))
    decoded = {key: parsed(f'{{"v":{value}}}') for key, value in arguments.items()}
    twice = all(isinstance(value, str) for value in arguments.values()) and all(decoded.values())
    return {key: row["v"] for key, row in decoded.items()} if twice else arguments


def head(path: str) -> Head | None:
    """No row names the project, so the folder of the first command stands in for it."""
    with open(path, "rb") as file:
        rows = map(parsed, islice(file, 200))
        if "step_index" not in next(rows, {}):
            return None
        folders = (_arguments(call).get("Cwd") for row in rows for call in records(row.get("tool_calls")))
        cwd = string(next(filter(None, folders), ""))
    return {"session": os.path.basename(path.partition("/.system_generated/")[0]), "host": NAME, "cwd": cwd}


def _tool_action(call_id: str, call: Record) -> Action:
    tool = string(call.get("name"))
    arguments = _arguments(call)
    target = arguments.get("TargetFile") or arguments.get("AbsolutePath") or arguments.get("Path")
    if tool == "run_command":
        return shell_action(call_id, tool, arguments.get("CommandLine"), arguments.get("Cwd"))
    if tool in ("write_to_file", "write_file"):
        return whole_write(call_id, tool, arguments.get("CodeContent") or arguments.get("Content"), target)
    if tool in EDITORS:
        edits = [
            (chunk.get("TargetContent", chunk.get("Target")), chunk.get("ReplacementContent", chunk.get("Replacement")))
            for chunk in records(arguments.get("ReplacementChunks")) or [arguments]
        ]
        return edit_action(call_id, tool, edits, target)
    if tool in ("view_file", "read_file"):
        return tool_action(call_id, tool, "read", "", target)
    return other_action(call_id, tool, arguments)


def _result(action: Action, row: Record) -> Action:
    content = string(row.get("content") or row.get("error"))
    failed = row.get("status") == "ERROR" or row.get("type") == "ERROR_MESSAGE"
    if action["action"] != "exec" or failed:
        return with_result(action, not failed, content)
    header, _, output = content.replace("Command output:", "Output:", 1).partition("Output:\n")
    worded = re.search(r"ommand exited with code (-?\d+)", header)
    code = row.get("exit_code", int(worded[1]) if worded else None)
    return with_result(action, None if code is None else code == 0, output)


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    waiting: list[Action] = []
    for row in rows:
        kind = row.get("type")
        content = string(row.get("content"))
        step = f"step-{row.get('step_index')}"
        common = session_fields(head, row.get("created_at"))
        if kind in ("USER_INPUT", "PLANNER_RESPONSE"):
            yield from waiting
            sent = enumerate(records(row.get("tool_calls")))
            waiting = [placed(_tool_action(f"{step}.{number}", call), common) for number, call in sent]
        if kind == "USER_INPUT" and row.get("source") == "USER_EXPLICIT":
            text = content.partition("<USER_REQUEST>")[2].rpartition("</USER_REQUEST>")[0].strip()
            yield from (common | prompt for prompt in typed_prompts(step, text))
        elif kind == "PLANNER_RESPONSE":
            if content:
                yield common | agent_words(step, content)
        elif waiting and (row.get("source") == "MODEL" or kind == "ERROR_MESSAGE"):
            yield _result(waiting.pop(0), row)
    yield from waiting


STORE = JsonlStore(paths, head, actions)
