"""The lessons' profiles in SQLite, and the matcher that reads them."""

from __future__ import annotations

import json
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable

    from scars.base.records import Action, Lesson, Match
    from scars.match.records import Profile

# A key is a hash of the lesson's path, then its file_id: ties fall the same way in any order of indexing.
# A file of several lessons has a profile for each.
SCHEMA = """
CREATE TABLE profiles (file_id INTEGER, key INTEGER, profile TEXT, postings TEXT, PRIMARY KEY (file_id, key));
CREATE TABLE postings (term TEXT, weight INTEGER, key INTEGER, PRIMARY KEY (term, weight DESC, key)) WITHOUT ROWID
"""
LESSONS_A_TERM = 24  # the heaviest; so a call costs the same however many lessons share a word
MAX_CACHED = 100_000  # terms; a lesson counts as ten
_FILE_ID_BITS = 31


def put(db: sqlite3.Connection, file_id: int, lesson: Lesson) -> None:
    from scars.match.postings import postings
    from scars.match.profile import profiles

    path_hash = zlib.crc32(lesson["path"].encode(errors="replace"))
    for number, found in enumerate(profiles(lesson, file_id)):
        key = (path_hash + number) % (1 << 32) << _FILE_ID_BITS | file_id
        votes = json.dumps(postings(found, lesson["priority"]))
        db.execute("INSERT INTO profiles VALUES (?, ?, ?, ?)", (file_id, key, json.dumps(found), votes))
        db.execute("INSERT OR IGNORE INTO postings SELECT key, value, ? FROM json_each(?)", (key, votes))


def drop(db: sqlite3.Connection, file_id: int) -> None:
    db.execute(
        "DELETE FROM postings WHERE (term, weight, key) IN (SELECT each.key, each.value, profiles.key"
        " FROM profiles, json_each(postings) AS each WHERE file_id = ?)",
        (file_id,),
    )
    db.execute("DELETE FROM profiles WHERE file_id = ?", (file_id,))


def matcher(db: sqlite3.Connection) -> Callable[[Action], list[Match]]:
    return Library(db).matches


class Library:
    """Reads the tables, and remembers what it read until they change."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.version: object = None
        self.is_empty = False
        self.rows: dict[str, list[tuple[int, int]]] = {}
        self.files: dict[int, dict[int, Profile]] = {}
        self.records: dict[int, list[Lesson]] = {}

    def begin(self) -> None:
        """Before each action."""
        version = self.db.execute("PRAGMA data_version").fetchone(), self.db.total_changes
        if version != self.version or len(self.rows) + 10 * (len(self.files) + len(self.records)) > MAX_CACHED:
            self.version, self.rows, self.files, self.records = version, {}, {}, {}
            self.is_empty = not self.db.execute("SELECT 1 FROM postings LIMIT 1").fetchone()

    def matches(self, action: Action) -> list[Match]:
        self.begin()
        if self.is_empty:
            return []  # where all lessons are rules, a hook never imports the matcher
        from scars.match.match import matches

        return matches(action, self)

    def lessons(self, file_id: int) -> list[Lesson]:
        """The lesson of a match, or none if another process has just dropped it."""
        if file_id not in self.records:
            from scars.index.lookup import lessons_where

            self.records[file_id] = lessons_where(self.db, "file_id = ?", file_id)
        return self.records[file_id]

    def postings(self, terms: Iterable[str]) -> Iterable[list[tuple[int, int]]]:
        unread = [term for term in terms if term not in self.rows]
        if unread:
            self.rows |= {term: [] for term in unread}
            # Most terms are in no lesson, which one query finds out.
            known = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM postings WHERE term = value)"
            heaviest = "SELECT key, weight FROM postings WHERE term = ? ORDER BY weight DESC, key LIMIT ?"
            wanted = json.dumps([term for term in unread if term.isprintable()])
            for (term,) in self.db.execute(known, (wanted,)).fetchall():
                self.rows[term] = self.db.execute(heaviest, (term, LESSONS_A_TERM)).fetchall()
        return filter(None, map(self.rows.get, terms))

    def profiles(self, keys: Iterable[int]) -> list[Profile]:
        """Without those that another process has just dropped."""
        found = []
        for key in keys:
            file_id = key & (1 << _FILE_ID_BITS) - 1
            known = self.files.setdefault(file_id, {})
            if key not in known:
                rows = self.db.execute("SELECT profile FROM profiles WHERE file_id = ? AND key = ?", (file_id, key))
                for (profile,) in rows.fetchall():
                    known[key] = json.loads(profile)
            if key in known:
                found.append(known[key])
        return found

    def profiles_in(self, file_id: int) -> list[Profile]:
        keys = self.db.execute("SELECT key FROM profiles WHERE file_id = ? ORDER BY key", (file_id,)).fetchall()
        return self.profiles(key for (key,) in keys)
