"""Gemini CLI's transcripts. A message is written again each time that it grows."""

from __future__ import annotations

import os

from scars.hosts import turns
from scars.hosts.actions import agent_words, cut_short, placed, refused, session_fields, typed_answers, typed_prompts
from scars.hosts.fields import parsed, record, records, string, text_of, texts_of
from scars.hosts.gemini import home
from scars.hosts.gemini.payload import NAME, ended, tool_action
from scars.hosts.jsonl import JsonlStore
from scars.hosts.tail import find, first_row
from scars.hosts.typed import typed_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record
    from scars.hosts.interfaces import Head


NEVER_RAN = ("Tool execution blocked", "Tool execution denied", "[Operation Cancelled]")
HINTS = ("User hints:", "User hint:")


def paths(session: str) -> list[str]:
    """A file's name ends with the start of its session's id. Older versions wrote one JSON object."""
    name = f"session-*{session[:8].strip('*')}"
    return find(home(), f"tmp/*/chats/{name}.jsonl", f"tmp/*/chats/{name}.json", f"tmp/*/chats/{session}/*.jsonl")


def _whole(path: str) -> Record:
    with open(path, "rb") as file:
        return parsed(file.read())


def _project_of(path: str) -> str:
    try:
        with open(path.rpartition("/chats/")[0] + "/.project_root", encoding="utf-8", errors="replace") as file:
            return file.read().strip()
    except OSError:
        return ""


def head(path: str) -> Head | None:
    first = _whole(path) if path.endswith(".json") else first_row(path)
    if "projectHash" not in first or not string(first.get("sessionId")):
        return None
    found: Head = {"session": first["sessionId"], "host": NAME, "cwd": _project_of(os.path.abspath(path))}
    if first.get("kind") == "subagent":  # it lies in a folder named after its parent
        found["agent"] = first["sessionId"]
        found["session"] = os.path.basename(os.path.dirname(path))
    return found


def _finished(sent: Record) -> Iterator[Action]:
    call = tool_action(string(sent.get("id")), string(sent.get("name")), record(sent.get("args")))
    results = [record(part.get("functionResponse")) for part in records(sent.get("result"))]
    response = record(results[0].get("response")) if results else {}
    output = string(response.get("output"))
    error = string(response.get("error"))
    if "User denied execution" in error:
        yield refused(call)
    elif sent.get("status") == "cancelled":
        yield cut_short(call)
    elif error.startswith(NEVER_RAN):
        yield call | {"denied": True}
    else:
        yield ended(call, output, error)
    if call["tool"] != "ask_user":
        return
    for number, question in enumerate(records(call["input"].get("questions"))):
        answer = record(parsed(output).get("answers")).get(str(number))
        yield from typed_answers(call["id"], question, [string(answer)])


def _prompts(row: Record) -> list[Action]:
    """`displayContent` is the message before the files that it names were pasted in."""
    parts = [typed_words(part) for part in texts_of(row.get("displayContent") or row.get("content"))]
    text = "\n".join(filter(None, parts))
    for heading in HINTS:
        if text.startswith(heading):
            return typed_prompts(row.get("id"), text.removeprefix(heading).partition("\n\n")[0], mid_turn=True)
    return typed_prompts(row.get("id"), text)


def _row_actions(row: Record, is_subagent: bool) -> Iterator[Action]:
    if row.get("type") == "user" and not is_subagent:
        yield from _prompts(row)
    elif row.get("type") == "gemini":
        if words := text_of(row.get("content")):
            yield agent_words(string(row.get("id")), words)
        for sent in records(row.get("toolCalls")):
            if sent.get("status") in ("success", "error", "cancelled"):
                yield from _finished(sent)


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    given: set[str] = set()
    for row in rows:
        if row.get("type") == "info" and row.get("content") == "Request cancelled.":
            yield turns.INTERRUPTION
        for action in _row_actions(row, "agent" in head):
            if action["id"] not in given:
                given.add(action["id"])
                yield placed(action, session_fields(head, row.get("timestamp")))


class _Store(JsonlStore):
    def read(self, path: str, head: Head, since: float = 0) -> Iterator[Action]:
        if path.endswith(".json"):
            return self.actions(records(_whole(path).get("messages")), head)
        return super().read(path, head, since)

    def endings(self, path: str, head: Head) -> Iterator[list[Action]]:
        return iter([list(self.read(path, head))]) if path.endswith(".json") else super().endings(path, head)


STORE = _Store(paths, head, actions)
