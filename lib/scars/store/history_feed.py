"""Feeding the log into its cache. Each step stores its position in the same transaction as its data."""

from __future__ import annotations

import json
import os
import time
import zlib

from scars.core import jsonl
from scars.core.events import is_readable
from scars.core.stats import Tally, fold
from scars.store.cache import transaction
from scars.store.history import COMMON_TYPES, stamp, unread
from scars.store.log import entries_of, is_own, log_folder
from scars.store.soundness import flaw

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from typing import BinaryIO

    from scars.core.records import Event
    from scars.store.log import Entry
    from scars.store.workspace import Workspace

TABLES = ("positions", "events", "tallies", "pending", "links")
# The types that `apply` acts on.
CHANGES = {
    *("lesson.recorded", "lesson.marked", "lesson.promoted", "lesson.demoted", "capture.filed"),
    *("journal.written", "digest.written", "memory.archived", "memory.restored"),
}
HOOK_STEP_BYTES = 1 << 17
STEP_BYTES = 1 << 21
HOOK_SECONDS = 0.05
SEAL_BYTES = 4096


def catch_up(ws: Workspace, db: sqlite3.Connection) -> None:
    """Newest month first, since a hook may stop early and recent events matter most."""
    started = time.monotonic()
    names = sorted(unread(ws, db))
    while names:
        with transaction(db):
            outcome = _step(ws, db, names[-1])
        if outcome == "replaced":
            names = sorted(unread(ws, db))
        elif outcome == "done":
            names.pop()
        if ws.deadline is not None and time.monotonic() - started > HOOK_SECONDS:
            return


def _seal(file: BinaryIO, offset: int) -> int:
    file.seek(max(0, offset - SEAL_BYTES))
    return zlib.crc32(file.read(min(offset, SEAL_BYTES)))


def _step(ws: Workspace, db: sqlite3.Connection, name: str) -> str:
    path = os.path.join(log_folder(ws), name)
    row = db.execute("SELECT stamp, offset, seal, events FROM positions WHERE name = ?", (name,)).fetchone()
    before, offset, seal, count = row or ("", 0, 0, 0)
    if not os.path.isfile(path) or os.path.islink(path) or not os.access(path, os.R_OK):
        return _start_over(ws, db, name) if row else "done"
    with open(path, "rb") as file:
        status = os.fstat(file.fileno())
        if row and _seal(file, offset) != seal:
            return _start_over(ws, db, name)
        if row and _was_rewritten(before, status):
            return _start_over(ws, db, None)
        file.seek(offset)
        data = file.read(STEP_BYTES if ws.deadline is None else HOOK_STEP_BYTES) + file.readline(jsonl.MAX_LINE_BYTES)
        done = offset + len(data) >= status.st_size
        # An unfinished last line is read again next time; if it is a whole event, its id makes it count once.
        offset += data.rfind(b"\n") + 1 if done else len(data)
        seal = _seal(file, offset)
    if not done:
        db.execute("PRAGMA cache_size = -65536")
    entries = entries_of(data.removesuffix(b"\n").split(b"\n"), 1, lambda *_: None)
    count += _take(db, [entry for entry in entries if is_readable(entry[0]) and not flaw(entry[0])], is_own(ws, name))
    position = (name, stamp(status) if done else str(status.st_ino), offset, seal, count)
    db.execute("INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?, ?)", position)
    return "done" if done else "more"


def _was_rewritten(before: str, status: os.stat_result) -> bool:
    """Appending keeps the inode and grows the file. `git checkout` and editors do otherwise."""
    inode, *rest = map(int, before.split(":"))
    return inode != status.st_ino or (bool(rest) and status.st_size <= rest[0] and before != stamp(status))


def _start_over(ws: Workspace, db: sqlite3.Connection, lost_from: str | None) -> str:
    if lost_from:
        from scars.store.repairs import note

        note(ws, "replaced", f"memory/events/{lost_from} was replaced, cut short or removed, as `git checkout` does")
    for table in TABLES:
        db.execute(f"DELETE FROM {table}")
    return "replaced"


def _text(event: Event, field: str) -> str | None:
    return value if isinstance(value := event.get(field), str) else None


def _take(db: sqlite3.Connection, entries: list[Entry], own: bool) -> int:
    """Store the events whose ids are new, and return how many they were."""
    by_id = {event["id"]: (event, line) for event, line in reversed(entries)}
    ids = json.dumps(list(by_id))
    for (known,) in db.execute("SELECT id FROM events WHERE id IN (SELECT value FROM json_each(?))", (ids,)):
        duplicate = by_id.pop(known)[0]
        if own:  # another writer may have derived the same event
            _track(db, duplicate, own)
    entries = list(reversed(by_id.values()))
    _count(db, [event for event, _ in entries if _text(event, "lesson")])
    rows = [(e["id"], e["ts"], e["type"], _text(e, "lesson"), _text(e, "session"), line) for e, line in entries]
    db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)
    for event, _ in entries:
        if event["type"] not in COMMON_TYPES:
            _track(db, event, own)
    return len(entries)


def _count(db: sqlite3.Connection, events: list[Event]) -> None:
    """Resume the stats fold for the lessons that these events name."""
    lessons = json.dumps(list({event["lesson"] for event in events}))
    stored = db.execute("SELECT * FROM tallies WHERE lesson IN (SELECT value FROM json_each(?))", (lessons,))
    tallies = {lesson: Tally(json.loads(tally)) for lesson, tally in stored}
    sessions = {(e["lesson"], _text(e, "session")) for e in events if e["type"] == "lesson.outcome"}
    query = "SELECT line FROM events INDEXED BY by_session WHERE session = ? AND lesson = ? AND type = 'lesson.outcome'"
    for lesson, session in sessions:
        if session and lesson in tallies and (earlier := db.execute(query, (session, lesson)).fetchall()):
            replayed = fold((json.loads(line) for (line,) in earlier), {})
            tallies[lesson].verdicts |= replayed[lesson].verdicts
    rows = [(lesson, json.dumps(tally.stored())) for lesson, tally in fold(events, tallies).items()]
    db.executemany("INSERT OR REPLACE INTO tallies VALUES (?, ?)", rows)


def applied_id(event_id: str) -> str:
    return f"applied:{event_id}"


def _track(db: sqlite3.Connection, event: Event, own: bool) -> None:
    """Keep the two small views: what `apply` has still to do, and which corrected commands belong to which lesson."""
    kind = event["type"]
    if kind in ("lesson.linked", "lesson.repeated") and _text(event, "key") and _text(event, "lesson"):
        db.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", (event["key"], event["lesson"]))
    elif kind == "change.applied":
        db.execute("DELETE FROM pending WHERE id = ?", (_text(event, "ref"),))
    elif own and kind in CHANGES:
        unapplied = "INSERT OR IGNORE INTO pending SELECT ? WHERE NOT EXISTS (SELECT 1 FROM events WHERE id = ?)"
        db.execute(unapplied, (event["id"], applied_id(event["id"])))
