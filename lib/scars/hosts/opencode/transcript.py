"""OpenCode's transcripts: one SQLite database, in which each of its two versions has tables of its own."""

from __future__ import annotations

from scars.base.clock import timestamp
from scars.hosts import turns
from scars.hosts.actions import agent_words, cut_short, placed, refused, session_fields, typed_answers, typed_prompts
from scars.hosts.database import DatabaseStore, has_table
from scars.hosts.fields import parsed, record, records, string, text_of
from scars.hosts.opencode import data_folder
from scars.hosts.opencode.tools import NAME, ended, tool_actions, unquoted
from scars.hosts.tail import find
from scars.hosts.typed import OUR_MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record
    from scars.hosts.interfaces import Head

SESSIONS = """SELECT id, directory, parent_id FROM {}
    WHERE time_updated >= :since AND id = coalesce(:id, id) ORDER BY time_created"""
V2_MESSAGES = "SELECT id, time_created, type, data FROM session_message WHERE session_id = ? ORDER BY seq DESC LIMIT ?"
V1_MESSAGES = (
    "SELECT id, time_created, data FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT ?"
)
V1_PARTS = "SELECT data FROM part WHERE message_id = ? ORDER BY id"
REFUSALS = ("The user rejected permission", "The user dismissed")
INTERRUPTIONS = ("Tool execution aborted", "Tool execution interrupted")
NEVER_RAN = (OUR_MARK, "The user has specified a rule", "Permission denied:")
FEEDBACK = "with the following feedback:"


def paths() -> list[str]:
    return find(data_folder(), "opencode.db")


def heads(db: sqlite3.Connection, since: float, session: str | None) -> Iterable[Head]:
    """Version 2 takes over the sessions of version 1 under the same ids."""
    found: dict[str, Head] = {}
    for table in ("session", "session_v2"):
        rows = (
            db.execute(SESSIONS.format(table), {"since": since * 1000, "id": session}) if has_table(db, table) else ()
        )
        for name, folder, parent in rows:
            found[name] = {"session": name, "host": NAME, "cwd": string(folder)}
            if parent:
                found[name]["agent"] = name
    return found.values()


def last_rows(db: sqlite3.Connection, session: str, count: int) -> list[Record]:
    """Messages in the form of version 2, whose `content` is what version 1 calls parts."""
    rows = []
    if has_table(db, "session_v2"):
        for name, created, kind, data in db.execute(V2_MESSAGES, (session, count)):
            rows.append(parsed(data) | {"id": name, "created": created, "role": kind})
    if not rows and has_table(db, "part"):
        for name, created, data in db.execute(V1_MESSAGES, (session, count)).fetchall():
            parts = [parsed(part) for (part,) in db.execute(V1_PARTS, (name,))]
            rows.append(parsed(data) | {"id": name, "created": created, "content": parts})
    return rows[::-1]


def _call_id(part: Record) -> str:
    return string(part.get("callID") or part.get("id"))


def latest_calls(session: str) -> set[str]:
    """The ids of the tool calls in the model's latest message."""
    for path in paths():
        for row in reversed(STORE.last_rows(path, {"session": session, "host": NAME}, 4)):
            if row.get("role") == "assistant":
                return {_call_id(part) for part in records(row.get("content"))}
    return set()


def _finished(call: Action, state: Record, error: str) -> Action:
    if error.startswith(REFUSALS):
        return refused(call)
    if error.startswith(INTERRUPTIONS):
        return cut_short(call)
    if error.startswith(NEVER_RAN):
        return call | {"denied": True}
    if state.get("status") not in ("completed", "error"):
        return call
    output = text_of(state.get("output") or state.get("content"))
    return ended(call, output, record(state.get("metadata")).get("exit"), error)


def _tool_actions(part: Record) -> Iterator[Action]:
    """The call, and what the user typed with a refusal or as an answer."""
    state = record(part.get("state"))
    call_id = _call_id(part)
    tool = string(part.get("tool") or part.get("name"))
    arguments = record(state.get("input"))
    error = string(state.get("error")) or string(record(state.get("error")).get("message"))
    for call in tool_actions(call_id, tool, arguments):
        yield _finished(call, state, error)
    # A server words its own errors, and could pass one off as a refusal. Its tools are named SERVER_TOOL.
    if error.startswith(REFUSALS) and ("_" not in tool or tool == "apply_patch"):
        yield from typed_prompts(call_id, error.partition(FEEDBACK)[2], mid_turn=True)
    answers = record(state.get("metadata")).get("answers")
    if tool == "question" and isinstance(answers, list):
        for question, given in zip(records(arguments.get("questions")), answers, strict=False):
            yield from typed_answers(call_id, question, list(map(string, given)) if type(given) is list else [])


def _row_actions(row: Record, is_subagent: bool) -> Iterator[Action]:
    parts = records(row.get("content"))
    texts = [string(part.get("text")) for part in parts if part.get("type") == "text" and not part.get("synthetic")]
    if row.get("role") == "user" and not is_subagent:
        message = string(row.get("text")) or "\n".join(texts)
        yield from typed_prompts(row.get("id"), unquoted(message.partition(f"\n{OUR_MARK}")[0]))
    elif row.get("role") == "assistant" and not row.get("summary"):
        if any(texts):
            yield agent_words(row.get("id"), "\n".join(texts))
        for part in parts:
            if part.get("type") == "tool":
                yield from _tool_actions(part)


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    for row in rows:
        created = row.get("created")
        fields = session_fields(head, timestamp(created / 1000) if isinstance(created, int) else None)
        for action in _row_actions(row, "agent" in head):
            yield placed(action, fields)
        error = record(row.get("error"))
        if error.get("name") == "MessageAbortedError" or error.get("type") == "aborted":
            yield turns.INTERRUPTION


STORE = DatabaseStore(paths, heads, last_rows, actions)
