"""OpenClaw's transcripts: a SQLite database per agent."""

from __future__ import annotations

from scars.hosts import turns
from scars.hosts.actions import agent_words, placed, session_fields, typed_prompts
from scars.hosts.database import DatabaseStore
from scars.hosts.fields import parsed, record, records, string, text_of
from scars.hosts.openclaw import home
from scars.hosts.openclaw.tools import (
    NAME,
    SUBAGENT,
    ended,
    is_from_owner,
    is_group,
    is_scheduled,
    is_typed,
    tool_actions,
    without_metadata,
)
from scars.hosts.tail import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record
    from scars.hosts.interfaces import Head

EVENTS = "SELECT event_json, event_zstd FROM transcript_events WHERE session_id = ? ORDER BY seq {} LIMIT ?"
SESSIONS = """SELECT session_id, session_key, spawned_by FROM session_windows
    WHERE coalesce(transcript_updated_at, :since) >= :since AND session_id = coalesce(:id, session_id)
    ORDER BY created_at"""
LATEST_MESSAGE_ROWS = 256


def paths() -> list[str]:
    return find(home(), "agents/*/agent/openclaw-agent.sqlite")


def _row(text: str | None, frame: bytes | None) -> Record:
    """A long row is compressed."""
    if text is not None or not frame:
        return parsed(text)
    import zstandard

    try:
        return parsed(zstandard.ZstdDecompressor().decompressobj().decompress(frame))
    except zstandard.ZstdError:
        return {}


def heads(db: sqlite3.Connection, since: float, session: str | None) -> Iterator[Head]:
    for name, key, parent in db.execute(SESSIONS, {"since": since * 1000, "id": session}).fetchall():
        first = db.execute(EVENTS.format("ASC"), (name, 1)).fetchone() or (None, None)
        head: Head = {"session": name, "host": NAME, "cwd": string(_row(*first).get("cwd"))}
        if parent or SUBAGENT in key:
            head["agent"] = name
        if is_scheduled(key):
            head["automated"] = True
        if is_group(key):
            head["in_group"] = True
        yield head


def last_rows(db: sqlite3.Connection, session: str, count: int) -> list[Record]:
    newest_first = db.execute(EVENTS.format("DESC"), (session, count)).fetchall()
    return [_row(*stored) for stored in reversed(newest_first)]


def latest_calls(session: str) -> set[str]:
    """The ids of the tool calls in the model's latest message."""
    for path in paths():
        for row in reversed(STORE.last_rows(path, {"session": session, "host": NAME}, LATEST_MESSAGE_ROWS)):
            message = record(row.get("message"))
            if message.get("role") == "assistant":
                return {string(block.get("id")) for block in records(message.get("content"))}
    return set()


def _result(action: Action, result: Record, is_error: object, waiting: dict[str, Action]) -> Iterator[Action]:
    """A slow command's exit code comes with a later `process` call, so it waits under its process's name."""
    details = record(result.get("details"))
    process = f"process {details.get('sessionId')}"
    if action["tool"] == "exec" and details.get("status") == "running":
        waiting[process] = action
    elif action["tool"] != "process":
        yield ended(action, result, is_error)
    elif process in waiting and details.get("exitCode") is not None:
        yield ended(waiting.pop(process), result, is_error)


def _agent_actions(row: Record, message: Record, fields: Action, waiting: dict[str, Action]) -> Iterator[Action]:
    role, content = message.get("role"), message.get("content")
    if role == "assistant" and message.get("provider") != "openclaw":
        if words := text_of(content):
            yield fields | agent_words(row.get("id"), words)
        for block in records(content):
            for action in tool_actions(block.get("id"), string(block.get("name")), record(block.get("arguments"))):
                waiting[action["id"]] = placed(action, fields)
        if message.get("stopReason") == "aborted":
            yield from turns.interruption(waiting)
    elif role == "toolResult":
        for action in turns.answered(waiting, string(message.get("toolCallId"))):
            yield from _result(action, message, message.get("isError"), waiting)
    elif message.get("customType") == "openclaw.nested-tool.v1":
        inner = record(message.get("details"))
        for action in tool_actions(inner.get("toolCallId"), string(inner.get("toolName")), record(inner.get("input"))):
            yield from _result(placed(action, fields), record(inner.get("result")), inner.get("isError"), waiting)


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    waiting: dict[str, Action] = {}
    turn: Action = {"automated": True}  # a window may open inside a heartbeat
    for row in rows:
        message = record(row.get("message")) if row.get("type") == "message" else {}
        fields = session_fields(head, row.get("timestamp"))
        if message.get("role") != "user":
            yield from _agent_actions(row, message, fields | turn, waiting)
            continue
        yield from turns.unanswered(waiting)
        text = without_metadata(text_of(message.get("content")))
        is_a_guest = "in_group" in head and not is_from_owner(message)  # like a heartbeat, their turn teaches nothing
        turn = {} if is_typed(text, message.get("provenance")) and not is_a_guest else {"automated": True}
        if turn or "agent" in head:
            continue
        turn_id = string(message.get("idempotencyKey")).removesuffix(":user") or row.get("id")
        for prompt in typed_prompts(turn_id, text):
            if prompt.get("command") not in ("new", "reset", "stop"):
                yield fields | prompt
    yield from turns.unanswered(waiting)


STORE = DatabaseStore(paths, heads, last_rows, actions)
