"""OpenClaw's transcripts: a SQLite database per agent. It holds credentials too, so only two tables are read."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing

from scars.hosts.calls import agent_words, prompt_action, record, records, string, text_of
from scars.hosts.homes import home
from scars.hosts.openclaw.payload import NAME, SUBAGENT, finish, is_scheduled, is_typed, tool_actions, without_metadata
from scars.hosts.readers import drain, find, jsonl
from scars.hosts.tail import lenient_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record

EVENTS = "SELECT event_json, event_zstd FROM transcript_events WHERE session_id = ? AND seq >= ? ORDER BY seq"
WINDOWS = (64, 512, 4096)  # rows


def paths() -> list[str]:
    return find(home(NAME), "agents/*/agent/openclaw-agent.sqlite")


def connect(path: str) -> sqlite3.Connection:
    escaped = os.path.abspath(path).replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    db = sqlite3.connect(f"file:{escaped}?mode=ro", uri=True, timeout=0.5)
    db.text_factory = bytes
    return db


def _lines(db: sqlite3.Connection, session: str, start: int = 0) -> Iterator[bytes]:
    decompressor = None
    for text, frame in db.execute(EVENTS, (session, start)):
        if text is None and frame:
            import zstandard

            decompressor = decompressor or zstandard.ZstdDecompressor()
            try:
                text = decompressor.decompressobj().decompress(frame)
            except zstandard.ZstdError:
                continue
        yield text or b""


def heads(db: sqlite3.Connection, since: float = 0, session: str | None = None) -> Iterator[Record]:
    query = """SELECT session_id, session_key, spawned_by FROM session_windows
        WHERE coalesce(transcript_updated_at, :since) >= :since AND session_id = coalesce(:id, session_id)
        ORDER BY created_at"""
    for session_id, key, parent in db.execute(query, {"since": since * 1000, "id": session}).fetchall():
        name = session_id.decode()
        head: Record = {"session": name, "host": NAME, "cwd": lenient_row(next(_lines(db, name), b"")).get("cwd")}
        if parent or SUBAGENT in key.decode():
            head["agent"] = name
        yield head | {"automated": True} if is_scheduled(key.decode()) else head


def _windows(session: str) -> Iterator[tuple[Record, list[Record]]]:
    """A session's head, with ever more of its last rows."""
    for path in paths():
        with closing(connect(path)) as db:
            for head in heads(db, session=session):
                (end,) = db.execute(
                    "SELECT max(seq) FROM transcript_events WHERE session_id = ?", (session,)
                ).fetchone()
                for window in WINDOWS:
                    yield head, [lenient_row(line) for line in _lines(db, session, (end or 0) - window)]
                    if window >= (end or 0):
                        break


def recent(session: str, turns: int) -> list[Action]:
    found: list[Action] = []
    for head, rows in _windows(session):
        found = list(actions(rows, head))
        if last := jsonl.last_turns(found, turns):
            return last
    return found


def latest_calls(session: str) -> set[str]:
    """The ids of the tool calls in the model's latest message."""
    for _, rows in _windows(session):
        for message in (record(row.get("message")) for row in reversed(rows)):
            if message.get("role") == "assistant":
                return {string(block.get("id")) for block in records(message.get("content"))}
    return set()


def read(db: sqlite3.Connection, head: Record, since: float = 0) -> Iterator[Action]:
    import orjson

    query = "SELECT max(seq) FROM transcript_events WHERE session_id = ? AND created_at < ?"
    (seen,) = db.execute(query, (head["session"], since * 1000)).fetchone() if since else (0,)
    return actions(jsonl.parse(_lines(db, head["session"], (seen or 0) - WINDOWS[1]), orjson.loads), head)


def _result(action: Action, result: Record, is_error: object, waiting: dict[str, Action]) -> Iterator[Action]:
    """A slow command's exit code comes with a later `process` call, so it waits under its process's name."""
    details = record(result.get("details"))
    process = f"process {details.get('sessionId')}"
    if action["tool"] == "exec" and details.get("status") == "running":
        waiting[process] = action
    elif action["tool"] != "process":
        yield finish(action, result, is_error)
    elif process in waiting and details.get("exitCode") is not None:
        yield finish(waiting.pop(process), result, is_error)


def actions(rows: Iterable[Record], head: Record) -> Iterator[Action]:
    waiting: dict[str, Action] = {}
    shared = head | {"automated": True}  # a window may open inside a heartbeat
    for row in rows:
        message = record(row.get("message")) if row.get("type") == "message" else {}
        role, content, ts = message.get("role"), message.get("content"), row.get("timestamp")
        if role == "user":
            yield from drain(waiting)
            text = without_metadata(text_of(content))
            typed = is_typed(text, message.get("provenance"))
            shared = head if typed else head | {"automated": True}
            if typed and text and "agent" not in head and text.split(maxsplit=1)[0] not in ("/new", "/reset"):
                turn = string(message.get("idempotencyKey")).removesuffix(":user") or row.get("id")
                yield {**shared, "ts": ts, **prompt_action(turn, text)}
        elif role == "assistant" and message.get("provider") != "openclaw":
            if words := text_of(content):
                yield {**shared, "ts": ts, **agent_words(row.get("id"), words)}
            for block in records(content):
                for action in tool_actions(block.get("id"), string(block.get("name")), record(block.get("arguments"))):
                    waiting[action["id"]] = {**shared, "ts": ts, **action}
        elif role == "toolResult":
            call_id = string(message.get("toolCallId"))
            for key in [key for key in waiting if call_id in (key, key.rpartition(":")[0])]:
                yield from _result(waiting.pop(key), message, message.get("isError"), waiting)
        elif message.get("customType") == "openclaw.nested-tool.v1":
            inner = record(message.get("details"))
            for action in tool_actions(
                inner.get("toolCallId"), string(inner.get("toolName")), record(inner.get("input"))
            ):
                action = {**shared, "ts": ts, **action}
                yield from _result(action, record(inner.get("result")), inner.get("isError"), waiting)
    yield from drain(waiting)
