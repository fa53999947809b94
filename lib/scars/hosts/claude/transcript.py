"""Claude Code's transcripts: a file per session, and one per subagent."""

from __future__ import annotations

import os
import re
from itertools import chain, islice

from scars.hosts.calls import agent_words, finish, prompt_action, record, records, string, text_of
from scars.hosts.claude.payload import NAME, NOT_TYPED, file_before, is_unfinished, tool_action
from scars.hosts.homes import home
from scars.hosts.readers import drain, find
from scars.hosts.tail import lenient_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record

is_bookkeeping = re.compile(
    rb'\{"(?:type":"(?!user"|assistant"|attachment")|parentUuid":[^,]*,[^,]*,"attachment":\{"type":"(?!queued_command))'
).match


def paths(session: str = "*") -> list[str]:
    return find(home(NAME), f"projects/*/{session}.jsonl", f"projects/*/{session}/subagents/*.jsonl")


def head(path: str) -> Record:
    folder, name = os.path.split(path)
    parent = os.path.dirname(folder) + ".jsonl"
    if os.path.basename(folder) == "subagents" and os.path.isfile(parent):
        return head(parent) | {"agent": name.removeprefix("agent-").removesuffix(".jsonl")}
    with open(path, "rb") as file:
        for line in islice(file, 1000):
            if b'"cwd"' in line and (row := lenient_row(line)).get("cwd") and row.get("sessionId"):
                inherited = _end_of_copy(chain([line], file))
                return {"session": row["sessionId"], "host": NAME, "cwd": row["cwd"], "inherited": inherited}
    return {}


def _end_of_copy(lines: Iterator[bytes]) -> str:
    """The time of a fork's first own prompt. The prompts that it copied no longer match their turn's id."""
    is_fork = False
    for number, line in enumerate(lines):
        if b'"turnPromptId"' in line and (row := lenient_row(line)).get("type") == "user" and "turnPromptId" in row:
            if row["turnPromptId"] == row.get("promptId") and "forkedFrom" not in row:
                return string(row.get("timestamp")) if is_fork else ""
            is_fork = True
        elif number > 50 and not is_fork:
            break
    return "9999" if is_fork else ""


def _is_scheduled(row: Record) -> bool:
    return row.get("turnOrigin") == "scheduled" or "scheduledTaskId" in row


def _typed(row: Record, content: object, origin: object) -> str:
    """The user's own words in a row, without the notes that an editor puts beside them."""
    if row.get("isMeta") or row.get("isCompactSummary") or row.get("isSidechain"):
        return ""
    if (origin and record(origin).get("kind") != "human") or row.get("promptSource") == "system" or _is_scheduled(row):
        return ""
    parts = [content] if isinstance(content, str) else [string(block.get("text")) for block in records(content)]
    return "\n".join(part for part in parts if part and not part.lstrip().startswith((*NOT_TYPED, "<ide_")))


def _result(action: Action, block: Record, row: Record) -> Action:
    if not block.get("is_error"):
        action |= file_before(action, record(row.get("toolUseResult")))
        ok = None if is_unfinished(record(row.get("toolUseResult"))) else True
        return finish(action, ok, text_of(block.get("content")))
    if row.get("toolDenialKind"):
        action["denied"] = True
        return action
    return finish(action, False, text_of(block.get("content")))


def actions(rows: Iterable[Record], head: Record) -> Iterator[Action]:
    waiting: dict[str, Action] = {}
    shared = head = dict(head)
    inherited = head.pop("inherited", "")
    for row in rows:
        if "forkedFrom" in row or (inherited and string(row.get("timestamp")) < inherited):
            continue
        kind, text = row.get("type"), ""
        content = record(row.get("message")).get("content")
        common = {**shared, "ts": row.get("timestamp"), "cwd": row.get("cwd") or head["cwd"]}
        if row.get("gitBranch") not in (None, "", "HEAD"):
            common["branch"] = row["gitBranch"]
        if row.get("isSidechain"):
            common["agent"] = row.get("agentId") or "sidechain"
        if kind == "assistant" and not row.get("isApiErrorMessage"):
            for block in records(content):
                if block.get("type") == "tool_use":
                    action = tool_action(block.get("id"), string(block.get("name")), record(block.get("input")))
                    waiting[action["id"]] = action | common
                elif words := string(block.get("text")):
                    yield agent_words(row.get("uuid"), words) | common
        elif kind == "user":
            results = [block for block in records(content) if block.get("type") == "tool_result"]
            for block in results:
                if call := waiting.pop(string(block.get("tool_use_id")), None):
                    yield _result(call, block, row)
            said = row.get("userFeedback") if results else content
            text = _typed(row, said, row.get("origin")) if said else ""
            if not results and (text or _is_scheduled(row)):
                yield from drain(waiting)
                shared = head if text else head | {"automated": True}
        elif kind == "attachment":
            queued = record(row.get("attachment"))
            if (queued.get("type"), queued.get("commandMode")) == ("queued_command", "prompt") and not queued.get(
                "isMeta"
            ):
                text = _typed(row, queued.get("prompt"), queued.get("origin"))
        if text:
            common.pop("automated", None)
            yield prompt_action(row.get("promptId") or row.get("uuid"), text) | common
    yield from drain(waiting)
