"""Questions to the log. Its cache holds no events, only where each lies, and so stays smaller than the log."""

from __future__ import annotations

import json
import os
from functools import lru_cache

from scars.base.events import is_readable, sortable
from scars.log.files import COMMON_TYPES, entries_of, is_own, short, subject_of, unread
from scars.workspace.cache import open_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable, Iterator

    from scars.base.records import Event, Stats
    from scars.workspace.workspace import Workspace


IS_RARE = f"type NOT IN {tuple(map(short, COMMON_TYPES))}"
SCHEMA = f"""
CREATE TABLE positions (
    file INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT, offset INTEGER, checksum INTEGER, events INTEGER);
CREATE TABLE events (
    id INTEGER, millisecond INTEGER, type INTEGER, lesson INTEGER, session INTEGER, subject INTEGER,
    file INTEGER, start INTEGER, length INTEGER);
CREATE INDEX by_id ON events (id);
CREATE INDEX by_session ON events (session) WHERE session NOT NULL;
CREATE INDEX by_lesson ON events (lesson, type, millisecond) WHERE lesson NOT NULL;
CREATE INDEX by_subject ON events (subject, type) WHERE subject NOT NULL;
CREATE INDEX by_type ON events (type, millisecond) WHERE {IS_RARE};
CREATE TABLE tallies (lesson TEXT PRIMARY KEY, tally TEXT) WITHOUT ROWID;
CREATE TABLE pending (id TEXT PRIMARY KEY);
CREATE TABLE links (key TEXT, lesson TEXT, PRIMARY KEY (key, lesson)) WITHOUT ROWID
"""
TAIL_BYTES = 4 << 20
TAIL_FILES = 4


def open_history(ws: Workspace) -> History:
    return History(ws, open_cache(ws, "log", SCHEMA, lambda db: _refresh(ws, db)))


def _refresh(ws: Workspace, db: sqlite3.Connection) -> None:
    """A hook asks many times in a few milliseconds. It looks again only after it has written."""
    if db is ws.caught_up:
        return
    if unread(ws, db):
        from scars.log.history_feed import catch_up  # the fold, which a call with nothing new never loads

        catch_up(History(ws, db))
    elif ws.deadline is not None:
        ws.caught_up = db


class History:
    def __init__(self, ws: Workspace, db: sqlite3.Connection) -> None:
        self.ws = ws
        self.db = db

    def _lines(self, rest: str, *values: object) -> list[bytes]:
        """The lines of the log that `SELECT ... FROM events <rest>` points at."""
        rows = self.db.execute(f"SELECT file, start, length FROM events {rest}", values).fetchall()
        by_file: dict[int, list[tuple[int, int]]] = {}
        for file, start, length in rows:
            by_file.setdefault(file, []).append((start, length))
        lines = []
        for file, spans in by_file.items():
            for (path,) in self.db.execute("SELECT path FROM positions WHERE file = ?", (file,)):
                lines += _read_spans(path, spans)
        return lines

    def _select(self, rest: str, *values: object) -> list[Event]:
        return _decoded(self._lines(rest, *values))

    def events(
        self, *, type: str | None = None, lesson: str | None = None, session: str | None = None, last: int = -1
    ) -> list[Event]:
        """Oldest first; with `last`, only that many of the newest."""
        asked = {name: value for name, value in (("type", type), ("lesson", lesson), ("session", session)) if value}
        conditions = [f"{name} = ?" for name in asked] or ["true"]
        index = ""
        if session:
            index = "INDEXED BY by_session"
        elif lesson:
            index = "INDEXED BY by_lesson"
        elif type and type not in COMMON_TYPES:
            conditions.append(IS_RARE)
        newest = f"ORDER BY millisecond DESC, rowid DESC LIMIT {last}" if last >= 0 else ""
        found = self._select(f"{index} WHERE {' AND '.join(conditions)} {newest}", *map(short, asked.values()))
        return _in_order(event for event in found if asked.items() <= event.items())

    def session(self, session: str) -> list[Event]:
        """A session's events, also those that the cache has yet to reach: a pause must never come twice."""
        # The tail first: what another process moves into the cache meanwhile is then in one of the two.
        events = {event["id"]: event for event in (*self._unread(session), *self.events(session=session))}
        return _in_order(events.values())

    def _unread(self, session: str) -> Iterator[Event]:
        if self.ws.deadline is None:  # only a hook goes on with a cache that lags
            return
        needle = json.dumps(session, ensure_ascii=False).encode()
        own = {path: status for path, status in unread(self.ws, self.db).items() if status and is_own(self.ws, path)}
        for path in sorted(own, key=lambda path: own[path].st_mtime)[-TAIL_FILES:]:
            start = max(self._offset(path, own[path]), own[path].st_size - TAIL_BYTES)
            tail = b"".join(_read_spans(path, [(start, own[path].st_size - start)]))
            for event in _decoded([line for line in tail.split(b"\n") if needle in line]):
                if event.get("session") == session:
                    yield event

    def _offset(self, path: str, status: os.stat_result) -> int:
        """How far a file has been read; 0 for one that has been replaced since."""
        for before, offset in self.db.execute("SELECT stamp, offset FROM positions WHERE path = ?", (path,)):
            if before.partition(":")[0] == str(status.st_ino) and offset <= status.st_size:
                return int(offset)
        return 0

    def _with_ids(self, ids: set[str]) -> list[Event]:
        found = self._select("WHERE id IN (SELECT value FROM json_each(?))", json.dumps(list(map(short, ids))))
        return [event for event in found if event["id"] in ids]

    def get(self, event_id: str) -> Event | None:
        return next(iter(self._with_ids({event_id})), None)

    def has_logged(self, event_id: str) -> bool:
        """For an id of our own making, in plain ASCII. Unlike `get`, it decodes nothing."""
        return any(f'"{event_id}"'.encode() in line for line in self._lines("WHERE id = ?", short(event_id)))

    def known(self, ids: Iterable[str]) -> set[str]:
        return {event["id"] for event in self._with_ids(set(ids))}

    def outcomes_in(self, session: str, lessons: list[str]) -> list[Event]:
        rest = "INDEXED BY by_session WHERE session = ? AND type = ? AND lesson IN (SELECT value FROM json_each(?))"
        found = self._select(rest, short(session), short("lesson.outcome"), json.dumps(list(map(short, lessons))))
        return [event for event in found if event["type"] == "lesson.outcome"]

    def count(self) -> int:
        return int(self.db.execute("SELECT total(events) FROM positions").fetchone()[0])

    def stored_tallies(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT lesson, tally FROM tallies ORDER BY lesson"))

    def stats(self) -> dict[str, Stats]:
        """What `scars log | scars stats` would print, by lesson."""
        return {lesson: _summary(lesson, stored).copy() for lesson, stored in self.stored_tallies().items()}

    def stats_of(self, lesson: str) -> Stats:
        row = self.db.execute("SELECT tally FROM tallies WHERE lesson = ?", (lesson,)).fetchone()
        return _summary(lesson, row[0] if row else "{}").copy()

    def pending(self) -> list[Event]:
        """This writer's events that `apply` has yet to carry out."""
        written = dict(self.db.execute("SELECT id, rowid FROM pending"))
        # A lesson and a verdict on it may share a time, and lie in two files of the log.
        return sorted(
            self._with_ids(set(written)),
            key=lambda event: (sortable(event["ts"]), event["type"] != "lesson.recorded", written[event["id"]]),
        )

    def about(self, kind: str, subject: str) -> list[Event]:
        """The events of a type whose `subject_of` this is."""
        found = self._select("INDEXED BY by_subject WHERE subject = ? AND type = ?", short(subject), short(kind))
        return [event for event in found if event["type"] == kind and subject_of(event) == subject]

    def link_keys(self) -> list[str]:
        return [key for (key,) in self.db.execute("SELECT DISTINCT key FROM links")]

    def linked_lessons(self, key: str) -> list[str]:
        """The lessons that a correction of this command or file went to."""
        return [lesson for (lesson,) in self.db.execute("SELECT lesson FROM links WHERE key = ?", (key,))]


def _read_spans(path: str, spans: list[tuple[int, int]]) -> list[bytes]:
    try:
        with open(path, "rb", buffering=0) as file:
            return [os.pread(file.fileno(), length, start) for start, length in spans]
    except (FileNotFoundError, PermissionError):  # the other files still count
        return []


def _decoded(lines: list[bytes]) -> list[Event]:
    if not lines:
        return []
    return [event for event, _ in entries_of(lines, 1, lambda *_: None) if is_readable(event)]


@lru_cache(maxsize=10_000)
def _summary(lesson: str, stored: str) -> Stats:
    from scars.log.tally import Tally, summary

    return summary(lesson, Tally(json.loads(stored)))


def _in_order(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: (sortable(event["ts"]), event["id"]))
