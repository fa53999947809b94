"""Sessions that a host keeps in SQLite. Such a database holds credentials too, so a reader names its few tables."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing

from scars.hosts.turns import in_turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.records import Action, Call, Record
    from scars.hosts.interfaces import Head

FIRST_WINDOW = 64  # rows
ALL_ROWS = -1  # as SQLite's LIMIT


def connect(path: str) -> closing[sqlite3.Connection]:
    escaped = os.path.abspath(path).replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    db = sqlite3.connect(f"file:{escaped}?mode=ro", uri=True, timeout=0.5)
    db.text_factory = lambda data: data.decode(errors="replace")
    return closing(db)


def has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


class DatabaseStore:
    """A host gives its own `paths`, `heads`, `last_rows` (so many of a session, oldest first) and `actions`."""

    def __init__(
        self,
        paths: Callable[[], list[str]],
        heads: Callable[[sqlite3.Connection, float, str | None], Iterable[Head]],
        last_rows: Callable[[sqlite3.Connection, str, int], list[Record]],
        actions: Callable[[Iterable[Record], Head], Iterator[Action]],
    ) -> None:
        self._paths = paths
        self._heads = heads
        self._last_rows = last_rows
        self._actions = actions

    def paths(self, session: str = "*") -> list[str]:
        return self._paths()

    def paths_of(self, call: Call) -> list[str]:
        return self._paths()

    def heads(self, path: str, since: float = 0, session: str | None = None) -> list[Head]:
        with connect(path) as db:
            return list(self._heads(db, since, session))

    def actions(self, rows: Iterable[Record], head: Head) -> Iterator[Action]:
        return in_turns(self._actions(rows, head))

    def read(self, path: str, head: Head, since: float = 0) -> Iterable[Action]:
        from scars.base.clock import epoch

        if not since:
            return self.actions(self.last_rows(path, head, ALL_ROWS), head)
        found: list[Action] = []
        for found in self.endings(path, head):
            older = [action for action in found if action.get("ts") and epoch(action["ts"]) < since]
            if sum(action["action"] == "prompt" for action in older) >= 2:
                break
        return found

    def endings(self, path: str, head: Head) -> Iterator[list[Action]]:
        window = FIRST_WINDOW
        while True:
            rows = self.last_rows(path, head, window)
            yield list(self.actions(rows, head))
            if len(rows) < window:
                return
            window *= 4

    def last_rows(self, path: str, head: Head, count: int) -> list[Record]:
        with connect(path) as db:
            return self._last_rows(db, head["session"], count)
