"""Feeding the log into its cache. The positions are stored in the same transaction as the data."""

from __future__ import annotations

import json
import os
import time
import zlib
from datetime import datetime

from scars.base import jsonl
from scars.base.events import is_readable
from scars.log.files import COMMON_TYPES, entries_of, is_own, log_sizes, short, stamp, subject_of, unread
from scars.log.tally import Tally, fold, fold_doubles
from scars.workspace.cache import transaction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO, Literal

    from scars.base.records import Event
    from scars.log.history import History
    from scars.log.tally import Verdicts

    Progress = Literal["done", "more", "started over"]
    Placed = tuple[Event, int, int]  # with the start and the length of its line

TABLES = ("positions", "events", "tallies", "pending", "links")
# The types that `apply` acts on.
CHANGES = {
    *("lesson.recorded", "lesson.marked", "lesson.promoted", "lesson.demoted", "capture.filed"),
    *("lesson.explained", "journal.written", "digest.written", "memory.archived", "memory.restored"),
}
STEP_BYTES = 1 << 17
LONG_BACKLOG_BYTES = 1 << 20
HOOK_SECONDS = 0.05
FIRST_SECONDS = 0.3
CHECKED_BYTES = 4096


def catch_up(history: History) -> None:
    """A command, too, first commits what is recent: hooks need it while the rest is read in one transaction."""
    ws, db = history.ws, history.db
    stop = time.monotonic() + (HOOK_SECONDS if ws.deadline is not None else FIRST_SECONDS)
    with transaction(db):
        progress = _feed(history, stop)
        if progress == "started over":
            progress = _feed(history, stop)
    while ws.deadline is None and progress != "done":
        with transaction(db):
            progress = _in_bulk(history) if _is_far_behind(history) else _feed(history, float("inf"))


def _is_far_behind(history: History) -> bool:
    (read,) = history.db.execute("SELECT total(offset) FROM positions").fetchone()
    return bool(sum(log_sizes(history.ws).values()) - read > max(LONG_BACKLOG_BYTES, read / 8))


def _in_bulk(history: History) -> Progress:
    """Each event lands on another page of `by_lesson`, so sorting it anew is far quicker than keeping it up."""
    db = history.db
    (create,) = db.execute("SELECT sql FROM sqlite_master WHERE name = 'by_lesson'").fetchone()
    db.execute("PRAGMA cache_size = -32768")
    db.execute("DROP INDEX by_lesson")
    progress = _feed(history, float("inf"))
    db.execute(create)
    return progress


def _feed(history: History, stop: float) -> Progress:
    """Newest month first, since a hook may stop early and recent events matter most."""
    changed = unread(history.ws, history.db)
    for path, status in changed.items():
        if not _has_only_grown(history, path, status):
            for table in TABLES:
                history.db.execute(f"DELETE FROM {table}")
            return "started over"
    paths = sorted(changed, key=os.path.basename)
    tallies: dict[str, Tally] = {}
    while paths:
        if _step(history, paths[-1], tallies) == "done":
            paths.pop()
        if time.monotonic() > stop:
            break
    rows = ((lesson, json.dumps(tally.stored())) for lesson, tally in tallies.items())
    history.db.executemany("INSERT OR REPLACE INTO tallies VALUES (?, ?)", rows)
    return "more" if paths else "done"


def _checksum(file: BinaryIO, offset: int) -> int:
    """Of the bytes just before an offset."""
    file.seek(max(0, offset - CHECKED_BYTES))
    return zlib.crc32(file.read(min(offset, CHECKED_BYTES)))


def _has_only_grown(history: History, path: str, status: os.stat_result | None) -> bool:
    """Appending keeps the inode and what was read. `forget`, git and editors do otherwise."""
    row = history.db.execute("SELECT stamp, offset, checksum FROM positions WHERE path = ?", (path,)).fetchone()
    if row is None:
        return True
    before, offset, checksum = row
    try:
        with open(path, "rb") as file:
            is_intact = _checksum(file, offset) == checksum
    except (FileNotFoundError, PermissionError):
        is_intact = False
    if not is_intact and os.path.dirname(path) == history.ws.log_folder:  # shared files come and go with branches
        from scars.workspace.repairs import remember

        remember(history.ws, "replaced", f"{history.ws.relative(path)} was replaced, cut short or removed")
    inode, *size_and_time = map(int, before.split(":"))
    if not is_intact or status is None or inode != status.st_ino:
        return False
    return not size_and_time or status.st_size > size_and_time[0]


def _step(history: History, path: str, tallies: dict[str, Tally]) -> Progress:
    db = history.db
    row = db.execute("SELECT offset FROM positions WHERE path = ?", (path,)).fetchone()
    start = row[0] if row else 0
    try:
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            file.seek(start)
            data = file.read(STEP_BYTES) + file.readline(jsonl.MAX_LINE_BYTES)
            done = start + len(data) >= status.st_size
            # An unfinished last line is read again next time; if it is a whole event, its id makes it count once.
            end = start + (data.rfind(b"\n") + 1 if done else len(data))
            checksum = _checksum(file, end)
    except (FileNotFoundError, PermissionError):  # `doctor` and the hook name an unreadable one
        return "done"
    db.execute("INSERT OR IGNORE INTO positions (path, events) VALUES (?, 0)", (path,))
    (number,) = db.execute("SELECT file FROM positions WHERE path = ?", (path,)).fetchone()
    added = _take(history, number, _placed(data, start), is_own(history.ws, path), tallies)
    position = (stamp(status) if done else str(status.st_ino), end, checksum, added, number)
    db.execute("UPDATE positions SET stamp = ?, offset = ?, checksum = ?, events = events + ? WHERE file = ?", position)
    return "done" if done else "more"


def _placed(data: bytes, start: int) -> list[Placed]:
    lines = data.removesuffix(b"\n").split(b"\n")
    starts: dict[bytes, int] = {}
    for line in lines:
        starts.setdefault(line, start)
        start += len(line) + 1
    entries = entries_of(lines, 1, lambda *_: None)
    return [(event, starts[line], len(line)) for event, line in entries if is_readable(event)]


def _text(event: Event, field: str) -> str | None:
    value = event.get(field)
    return value if isinstance(value, str) else None


def _row(event: Event) -> tuple[int | None, ...]:
    names = (event["type"], _text(event, "lesson"), _text(event, "session"), subject_of(event))
    millisecond = int(datetime.fromisoformat(event["ts"]).timestamp() * 1000)
    return short(event["id"]), millisecond, *[short(name) if name else None for name in names]


def _take(history: History, file: int, placed: list[Placed], own: bool, tallies: dict[str, Tally]) -> int:
    """Store the events whose ids are new, and return how many they were."""
    seen = history.known(event["id"] for event, _, _ in placed)
    events, doubles, rows = [], [], []
    for event, start, length in placed:
        if event["id"] not in seen:
            seen.add(event["id"])
            events.append(event)
            rows.append((*_row(event), file, start, length))
        elif _text(event, "lesson"):
            doubles.append(event)
    _count(history, [event for event in events if _text(event, "lesson")], doubles, tallies)
    history.db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    # Also those that are not new: another writer may have derived the same event, and ours is still to be applied.
    _track(history, [event for event, _, _ in placed if event["type"] not in COMMON_TYPES], own)
    return len(events)


def _count(history: History, events: list[Event], doubles: list[Event], tallies: dict[str, Tally]) -> None:
    """Resume the stats fold for the lessons that these events name."""
    unloaded = json.dumps([event["lesson"] for event in events + doubles if event["lesson"] not in tallies])
    query = "SELECT lesson, tally FROM tallies WHERE lesson IN (SELECT value FROM json_each(?))"
    for lesson, tally in history.db.execute(query, (unloaded,)):
        tallies[lesson] = Tally(json.loads(tally))
    judged: dict[str, list[str]] = {}
    for event in events:
        if event["type"] == "lesson.outcome" and _text(event, "session"):
            judged.setdefault(event["session"], []).append(event["lesson"])
    verdicts: Verdicts = {}
    earlier = [event for session, lessons in judged.items() for event in history.outcomes_in(session, lessons)]
    fold(earlier, {}, verdicts)
    fold(events, tallies, verdicts)
    fold_doubles(doubles, tallies)


def applied_id(event_id: str) -> str:
    return f"applied:{event_id}"


def _track(history: History, events: list[Event], own: bool) -> None:
    """Keep the two small views: what `apply` has still to do, and which corrected commands belong to which lesson."""
    db = history.db
    changes = [event["id"] for event in events if own and event["type"] in CHANGES]
    applied = history.known(map(applied_id, changes))
    waiting = [(change,) for change in changes if applied_id(change) not in applied]
    db.executemany("INSERT OR IGNORE INTO pending VALUES (?)", waiting)
    for event in events:
        if event["type"] == "change.applied":
            db.execute("DELETE FROM pending WHERE id = ?", (_text(event, "ref"),))
        elif event["type"] in ("lesson.linked", "lesson.repeated") and _text(event, "key") and _text(event, "lesson"):
            db.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", (event["key"], event["lesson"]))
