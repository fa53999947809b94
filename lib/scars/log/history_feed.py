"""Feeding the log into its cache. The positions are stored in the same transaction as the data."""

from __future__ import annotations

import json
import os
import time
import zlib

from scars.base import jsonl
from scars.base.events import is_readable
from scars.log.files import entries_of, is_own, log_folder, log_sizes
from scars.log.history import COMMON_TYPES, stamp, unread
from scars.log.tally import Tally, fold
from scars.workspace.cache import transaction

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from typing import BinaryIO

    from scars.base.records import Event
    from scars.log.files import Entry
    from scars.log.tally import Verdicts
    from scars.workspace.workspace import Workspace

TABLES = ("positions", "events", "tallies", "pending", "links")
# The types that `apply` acts on.
CHANGES = {
    *("lesson.recorded", "lesson.marked", "lesson.promoted", "lesson.demoted", "capture.filed"),
    *("lesson.explained", "journal.written", "digest.written", "memory.archived", "memory.restored"),
}
STEP_BYTES = 1 << 17
LONG_BACKLOG_BYTES = 1 << 20
HOOK_SECONDS, FIRST_SECONDS = 0.05, 0.3
SEAL_BYTES = 4096


def catch_up(ws: Workspace, db: sqlite3.Connection) -> None:
    """A command, too, first commits what is recent: hooks need it while the rest is read in one transaction."""
    stop = time.monotonic() + (HOOK_SECONDS if ws.deadline is not None else FIRST_SECONDS)
    outcome = "replaced"
    while outcome == "replaced" and time.monotonic() < stop:
        with transaction(db):
            outcome = _feed(ws, db, stop)
    while ws.deadline is None and outcome != "done":
        with transaction(db):
            outcome = _in_bulk(ws, db) if _is_far_behind(ws, db) else _feed(ws, db, float("inf"))


def _is_far_behind(ws: Workspace, db: sqlite3.Connection) -> bool:
    (read,) = db.execute("SELECT total(offset) FROM positions").fetchone()
    return bool(sum(log_sizes(ws).values()) - read > max(LONG_BACKLOG_BYTES, read / 8))


def _in_bulk(ws: Workspace, db: sqlite3.Connection) -> str:
    """Each event lands on another page of `by_lesson`, so sorting it anew is far quicker than keeping it up."""
    (create,) = db.execute("SELECT sql FROM sqlite_master WHERE name = 'by_lesson'").fetchone()
    db.execute("PRAGMA cache_size = -32768")
    db.execute("DROP INDEX by_lesson")
    outcome = _feed(ws, db, float("inf"))
    db.execute(create)
    return outcome


def _feed(ws: Workspace, db: sqlite3.Connection, stop: float) -> str:
    """Newest month first, since a hook may stop early and recent events matter most."""
    names = sorted(unread(ws, db))
    tallies: dict[str, Tally] = {}
    while names:
        if (outcome := _step(ws, db, names[-1], tallies)) == "replaced":
            return outcome
        if outcome == "done":
            names.pop()
        if time.monotonic() > stop:
            break
    rows = ((lesson, json.dumps(tally.stored())) for lesson, tally in tallies.items())
    db.executemany("INSERT OR REPLACE INTO tallies VALUES (?, ?)", rows)
    return "more" if names else "done"


def _seal(file: BinaryIO, offset: int) -> int:
    file.seek(max(0, offset - SEAL_BYTES))
    return zlib.crc32(file.read(min(offset, SEAL_BYTES)))


def _step(ws: Workspace, db: sqlite3.Connection, name: str, tallies: dict[str, Tally]) -> str:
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
        data = file.read(STEP_BYTES) + file.readline(jsonl.MAX_LINE_BYTES)
        done = offset + len(data) >= status.st_size
        # An unfinished last line is read again next time; if it is a whole event, its id makes it count once.
        offset += data.rfind(b"\n") + 1 if done else len(data)
        seal = _seal(file, offset)
    entries = entries_of(data.removesuffix(b"\n").split(b"\n"), 1, lambda *_: None)
    sound = [entry for entry in entries if is_readable(entry[0])]
    count += _take(db, sound, is_own(ws, name), tallies)
    position = (name, stamp(status) if done else str(status.st_ino), offset, seal, count)
    db.execute("INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?, ?)", position)
    return "done" if done else "more"


def _was_rewritten(before: str, status: os.stat_result) -> bool:
    """Appending keeps the inode and grows the file. `git checkout` and editors do otherwise."""
    inode, *rest = map(int, before.split(":"))
    return inode != status.st_ino or (bool(rest) and status.st_size <= rest[0] and before != stamp(status))


def _start_over(ws: Workspace, db: sqlite3.Connection, lost_from: str | None) -> str:
    if lost_from:
        from scars.workspace.repairs import remember

        remember(ws, "replaced", f"{ws.relative(lost_from)} was replaced, cut short or removed, as `git checkout` does")
    for table in TABLES:
        db.execute(f"DELETE FROM {table}")
    return "replaced"


def _text(event: Event, field: str) -> str | None:
    return value if isinstance(value := event.get(field), str) else None


def _take(db: sqlite3.Connection, entries: list[Entry], own: bool, tallies: dict[str, Tally]) -> int:
    """Store the events whose ids are new, and return how many they were."""
    by_id = {event["id"]: (event, line) for event, line in reversed(entries)}
    ids = json.dumps(list(by_id))
    for (known,) in db.execute("SELECT id FROM events WHERE id IN (SELECT value FROM json_each(?))", (ids,)):
        duplicate = by_id.pop(known)[0]
        if own:  # another writer may have derived the same event
            _track(db, duplicate, own)
    entries = list(reversed(by_id.values()))
    rows = [(e["id"], e["ts"], e["type"], _text(e, "lesson"), _text(e, "session"), line) for e, line in entries]
    _count(db, [entry[0] for entry, row in zip(entries, rows, strict=True) if row[3]], tallies)
    db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)
    for event, _ in entries:
        if event["type"] not in COMMON_TYPES:
            _track(db, event, own)
    return len(entries)


def _count(db: sqlite3.Connection, events: list[Event], tallies: dict[str, Tally]) -> None:
    """Resume the stats fold for the lessons that these events name."""
    named = "lesson IN (SELECT value FROM json_each(?))"
    unloaded = json.dumps([event["lesson"] for event in events if event["lesson"] not in tallies])
    for lesson, tally in db.execute(f"SELECT lesson, tally FROM tallies WHERE {named}", (unloaded,)):
        tallies[lesson] = Tally(json.loads(tally))
    judged: dict[str, list[str]] = {}
    for event in events:
        if event["type"] == "lesson.outcome" and (session := _text(event, "session")):
            judged.setdefault(session, []).append(event["lesson"])
    query = f"SELECT line FROM events INDEXED BY by_session WHERE session = ? AND {named} AND type = 'lesson.outcome'"
    earlier = (row for session, lessons in judged.items() for row in db.execute(query, (session, json.dumps(lessons))))
    verdicts: Verdicts = {}
    fold((json.loads(line) for (line,) in earlier), {}, verdicts)
    fold(events, tallies, verdicts)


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
