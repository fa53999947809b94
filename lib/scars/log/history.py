"""Questions to the log, answered from its cache."""

from __future__ import annotations

import json
import os
from functools import lru_cache

from scars.log.files import entries_of, is_own, log_files, log_folder
from scars.workspace.cache import open_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable, Iterator

    from scars.base.records import Event, Stats
    from scars.workspace.workspace import Workspace

# Most of any log. They stay out of `by_type`, which SQLite uses only for a query with this very condition.
COMMON_TYPES = ("lesson.shown", "lesson.outcome")
SCHEMA = f"""
CREATE TABLE positions (name TEXT PRIMARY KEY, stamp TEXT, offset INTEGER, seal INTEGER, events INTEGER);
CREATE TABLE events (id TEXT PRIMARY KEY, ts TEXT, type TEXT, lesson TEXT, session TEXT, line BLOB);
CREATE INDEX by_session ON events (session, lesson) WHERE session NOT NULL;
CREATE INDEX by_lesson ON events (lesson, type, ts) WHERE lesson NOT NULL;
CREATE INDEX by_type ON events (type, ts) WHERE type NOT IN {COMMON_TYPES};
CREATE TABLE tallies (lesson TEXT PRIMARY KEY, tally TEXT) WITHOUT ROWID;
CREATE TABLE pending (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE links (key TEXT, lesson TEXT, PRIMARY KEY (key, lesson)) WITHOUT ROWID
"""
TAIL_BYTES = 4 << 20


def open_history(ws: Workspace, lag: dict[str, int] | None = None) -> History:
    """`lag` names files, each with the offset from which the cache may leave it unread."""
    return History(ws, open_cache(ws, "log", SCHEMA, lambda db: _refresh(ws, db, lag or {})))


def _refresh(ws: Workspace, db: sqlite3.Connection, lag: dict[str, int]) -> None:
    if not all(name in lag and _offset(db, name, status) >= lag[name] for name, status in unread(ws, db).items()):
        from scars.log.history_feed import catch_up  # the fold, which a call with nothing new never loads

        catch_up(ws, db)


def _offset(db: sqlite3.Connection, name: str, status: os.stat_result | None) -> int:
    """How far a file has been read; 0 for one that has been replaced since."""
    before, offset = db.execute("SELECT stamp, offset FROM positions WHERE name = ?", (name,)).fetchone() or ("", 0)
    return int(offset) if status and before.partition(":")[0] == str(status.st_ino) and offset <= status.st_size else 0


def stamp(status: os.stat_result) -> str:
    return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}"


def unread(ws: Workspace, db: sqlite3.Connection) -> dict[str, os.stat_result | None]:
    """The files that changed since they were read to the end; None for one that is gone."""
    read = dict(db.execute("SELECT name, stamp FROM positions"))
    files = log_files(ws)
    gone = dict.fromkeys(read.keys() - files.keys())
    return gone | {name: status for name, status in files.items() if read.get(name) != stamp(status)}


class History:
    def __init__(self, ws: Workspace, db: sqlite3.Connection) -> None:
        self.ws, self.db = ws, db

    def events(
        self, *, type: str | None = None, lesson: str | None = None, session: str | None = None, last: int = -1
    ) -> list[Event]:
        """Oldest first; with `last`, only that many of the newest."""
        asked = {name: value for name, value in (("type", type), ("lesson", lesson), ("session", session)) if value}
        conditions = [f"{name} = :{name}" for name in asked] or ["true"]
        index = "INDEXED BY by_session" if session else "INDEXED BY by_lesson" if lesson else ""
        if type and not index and type not in COMMON_TYPES:
            conditions.append(f"type NOT IN {COMMON_TYPES}")  # lets SQLite use the partial index
        query = f"SELECT line FROM events {index} WHERE {' AND '.join(conditions)} ORDER BY ts DESC LIMIT {last}"
        return _in_order(json.loads(line) for (line,) in self.db.execute(query, asked))

    def session(self, session: str) -> list[Event]:
        """A session's events, also those that the cache has yet to reach: a pause must never come twice."""
        # The tail first: what another process moves into the cache meanwhile is then in one of the two.
        events = {event["id"]: event for event in (*self._unread(session), *self.events(session=session))}
        return _in_order(events.values())

    def _unread(self, session: str) -> Iterator[Event]:
        if self.ws.deadline is None:  # only a hook goes on with a cache that lags
            return
        needle = json.dumps(session, ensure_ascii=False).encode()
        own = {name: s for name, s in unread(self.ws, self.db).items() if s and is_own(self.ws, name)}
        lines = []
        for name in sorted(own, key=lambda name: own[name].st_mtime)[-4:]:
            with open(os.path.join(log_folder(self.ws), name), "rb") as file:
                file.seek(max(_offset(self.db, name, own[name]), own[name].st_size - TAIL_BYTES))
                lines += [line for line in file.read().split(b"\n") if needle in line]
        if not lines:
            return
        from scars.base.events import is_readable

        for event, _ in entries_of(lines, 1, lambda *_: None):
            if event.get("session") == session and is_readable(event):
                yield event

    def get(self, event_id: str) -> Event | None:
        row = self.db.execute("SELECT line FROM events WHERE id = ?", (event_id,)).fetchone()
        return json.loads(row[0]) if row else None

    def known(self, ids: Iterable[str]) -> set[str]:
        query = "SELECT id FROM events WHERE id IN (SELECT value FROM json_each(?))"
        return {known for (known,) in self.db.execute(query, (json.dumps(list(ids)),))}

    def count(self) -> int:
        return int(self.db.execute("SELECT total(events) FROM positions").fetchone()[0])

    def stored_tallies(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT lesson, tally FROM tallies ORDER BY lesson"))

    def stats(self) -> dict[str, Stats]:
        """What `scars log | scars stats` would print, by lesson."""
        return {lesson: dict(_summary(lesson, stored)) for lesson, stored in self.stored_tallies().items()}

    def stats_of(self, lesson: str) -> Stats:
        row = self.db.execute("SELECT tally FROM tallies WHERE lesson = ?", (lesson,)).fetchone()
        return dict(_summary(lesson, row[0] if row else "{}"))

    def pending(self) -> list[Event]:
        """This writer's events that `apply` has yet to carry out."""
        rows = self.db.execute("SELECT line FROM pending CROSS JOIN events USING (id) ORDER BY events.rowid")
        events = (json.loads(line) for (line,) in rows)
        # A lesson and a verdict on it may share a time, and lie in two files of the log.
        return sorted(events, key=lambda event: (event["ts"][:-1], event["type"] != "lesson.recorded"))

    def having(self, kind: str, field: str, value: str) -> list[Event]:
        """The events of one of the rarer types in which a field has this value."""
        query = f"SELECT line FROM events WHERE type = ? AND type NOT IN {COMMON_TYPES} AND instr(line, ?)"
        rows = self.db.execute(query, (kind, json.dumps(value, ensure_ascii=False).encode()))
        return [event for (line,) in rows if (event := json.loads(line)).get(field) == value]

    def link_keys(self) -> list[str]:
        return [key for (key,) in self.db.execute("SELECT DISTINCT key FROM links")]

    def linked_lessons(self, key: str) -> list[str]:
        """The lessons that a correction of this command or file went to."""
        return [lesson for (lesson,) in self.db.execute("SELECT lesson FROM links WHERE key = ?", (key,))]


@lru_cache(maxsize=10_000)
def _summary(lesson: str, stored: str) -> Stats:
    from scars.log.tally import Tally, summary

    return summary(lesson, Tally(json.loads(stored)))


def _in_order(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: (event["ts"][:-1], event["id"]))
