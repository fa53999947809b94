"""Cursor's transcripts, as its users describe them. They hold no results of calls, no ids and no times."""

from __future__ import annotations

import os
import re

from scars.base.clock import timestamp
from scars.hosts import turns
from scars.hosts.actions import agent_words, placed, session_fields, typed_prompts
from scars.hosts.cursor import home
from scars.hosts.cursor.payload import NAME, tool_actions
from scars.hosts.fields import record, records, string, text_of
from scars.hosts.jsonl import JsonlStore
from scars.hosts.tail import find, first_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record
    from scars.hosts.interfaces import Head


TRANSCRIPTS = "/agent-transcripts/"


def paths(session: str) -> list[str]:
    folder = f"projects/*/agent-transcripts/{session}"
    return find(home(), f"{folder}/*.jsonl", f"{folder}/subagents/*.jsonl")


def _encoded(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")


def _folders_named(encoded: str, below: str = "/") -> Iterator[str]:
    """A project's path is stored with a dash for every other sign, so only the disk can say which it was."""
    try:
        names = sorted(os.listdir(below))
    except OSError:
        return
    for name in names:
        part = _encoded(name)
        if part == encoded:
            yield os.path.join(below, name)
        elif part and encoded.startswith(f"{part}-"):
            yield from _folders_named(encoded.removeprefix(f"{part}-"), os.path.join(below, name))


def head(path: str) -> Head | None:
    first = first_row(path)
    if first.get("role") not in ("user", "assistant") or "message" not in first:
        return None
    name = os.path.basename(path).removesuffix(".jsonl")
    project, _, inside = os.path.abspath(path).rpartition(TRANSCRIPTS)
    folders = list(_folders_named(_encoded(os.path.basename(project)))) if project else []
    # Where two folders fit, the session belongs to neither: one project's words must not reach another.
    found: Head = {"session": name, "host": NAME, "cwd": folders[0] if len(folders) == 1 else ""}
    found["ts"] = timestamp(os.path.getmtime(path))
    if project and "/subagents/" in inside:
        found["session"], found["agent"] = inside.partition("/")[0], name
    return found


def _row_actions(row: Record, row_id: str) -> Iterator[Action]:
    content = record(row.get("message")).get("content")
    if row.get("role") == "user":
        text = text_of(content)
        if "<user_query>" in text:
            text = text.partition("<user_query>")[2].rpartition("</user_query>")[0]
        yield from typed_prompts(row_id, text)
    elif row.get("role") == "assistant":
        if words := text_of(content):
            yield agent_words(row_id, words)
        for number, block in enumerate(records(content)):
            if block.get("type") == "tool_use":
                yield from tool_actions(f"{row_id}.{number}", string(block.get("name")), block.get("input"))


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    for number, row in enumerate(rows):
        if row.get("type") == "turn_ended" and row.get("status") == "aborted":
            yield turns.INTERRUPTION
        for action in _row_actions(row, f"row-{number}"):
            if action["action"] != "prompt" or "agent" not in head:
                yield placed(action, session_fields(head))


class _Store(JsonlStore):
    """A row is known by its number, so a file is always read from its start. Without results it stays small."""

    def read(self, path: str, head: Head, since: float = 0) -> Iterator[Action]:
        return super().read(path, head)

    def endings(self, path: str, head: Head) -> Iterator[list[Action]]:
        yield list(self.read(path, head))


STORE = _Store(paths, head, actions)
