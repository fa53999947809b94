"""The lessons' profiles in SQLite, and the matcher that reads them."""

from __future__ import annotations

import json
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable

    from scars.base.records import Action, Lesson, Match, Record

# A key is a hash of the lesson's path, then its file_id: ties fall the same way in any order of indexing.
SCHEMA = """
CREATE TABLE profiles (file_id INTEGER PRIMARY KEY, key INTEGER, profile TEXT, postings TEXT);
CREATE TABLE postings (term TEXT, weight INTEGER, key INTEGER, PRIMARY KEY (term, weight DESC, key)) WITHOUT ROWID;
CREATE TABLE needles (key INTEGER, needle TEXT, PRIMARY KEY (key, needle)) WITHOUT ROWID;
"""
LESSONS_A_TERM = 24  # the heaviest; so a call costs the same however many lessons share a word
MAX_CACHED = 100_000  # terms; a lesson counts as ten
MAX_SLOW_PATTERNS = 10  # for one action
_FILE_ID_BITS = 31


def put(db: sqlite3.Connection, file_id: int, lesson: Lesson) -> None:
    from scars.match.postings import needles, postings
    from scars.match.profile import profile

    if not (found := profile(lesson)):
        return
    key = zlib.crc32(lesson["path"].encode(errors="replace")) << _FILE_ID_BITS | file_id
    weights = postings(found, lesson["priority"])
    found.pop("leads", None)
    db.execute("INSERT INTO profiles VALUES (?, ?, ?, ?)", (file_id, key, json.dumps(found), json.dumps(weights)))
    db.execute(
        "INSERT OR IGNORE INTO postings SELECT each.key, each.value, profiles.key"
        " FROM profiles, json_each(postings) AS each WHERE file_id = ?",
        (file_id,),
    )
    db.executemany("INSERT INTO needles VALUES (?, ?)", [(key, needle) for needle in needles(found)])


def drop(db: sqlite3.Connection, file_id: int) -> None:
    db.execute(
        "DELETE FROM postings WHERE (term, weight, key) IN (SELECT each.key, each.value, profiles.key"
        " FROM profiles, json_each(postings) AS each WHERE file_id = ?)",
        (file_id,),
    )
    db.execute("DELETE FROM needles WHERE key = (SELECT key FROM profiles WHERE file_id = ?)", (file_id,))
    db.execute("DELETE FROM profiles WHERE file_id = ?", (file_id,))


def matcher(db: sqlite3.Connection, root: str | None = None) -> Callable[[Action], list[Match]]:
    return Library(db, root).matches


class Library:
    """Reads the tables, and remembers what it read until they change."""

    def __init__(self, db: sqlite3.Connection, root: str | None = None) -> None:
        """`root` is the folder to which a lesson's `exact_file` is relative."""
        self.db, self.root = db, root
        self.version: object = None
        self.rows: dict[str, list[tuple[int, int]]] = {}
        self.profiles: dict[int, Record] = {}
        self.records: dict[int, list[Lesson]] = {}
        self.has_regexes = True
        self.slow: set[str] = set()

    def begin(self) -> None:
        """Before each action."""
        version = self.db.execute("PRAGMA data_version").fetchone(), self.db.total_changes
        if version != self.version or len(self.rows) + 10 * (len(self.profiles) + len(self.records)) > MAX_CACHED:
            self.version, self.rows, self.profiles, self.records = version, {}, {}, {}
            self.has_regexes = bool(self.db.execute("SELECT 1 FROM needles LIMIT 1").fetchone())
        self.slow = set()

    def matches(self, action: Action) -> list[Match]:
        from scars.match.match import matches

        self.begin()
        return matches(action, self, self.root)

    def lessons(self, file_id: int) -> list[Lesson]:
        """The lesson of a match, or none if another process has just dropped it."""
        if file_id not in self.records:
            from scars.index.lookup import lessons_where

            self.records[file_id] = lessons_where(self.db, "file_id = ?", file_id)
        return self.records[file_id]

    def postings(self, terms: Iterable[str]) -> Iterable[list[tuple[int, int]]]:
        if unread := [term for term in terms if term not in self.rows]:
            self.rows |= {term: [] for term in unread}
            # Most terms are in no lesson, which one query finds out.
            known = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM postings WHERE term = value)"
            heaviest = "SELECT key, weight FROM postings WHERE term = ? ORDER BY weight DESC, key LIMIT ?"
            wanted = json.dumps([term for term in unread if term.isprintable()])
            for (term,) in self.db.execute(known, (wanted,)).fetchall():
                self.rows[term] = self.db.execute(heaviest, (term, LESSONS_A_TERM)).fetchall()
        return filter(None, map(self.rows.get, terms))

    def profile(self, key: int) -> Record:
        if key not in self.profiles:
            file_id = key & (1 << _FILE_ID_BITS) - 1
            row = self.db.execute("SELECT profile FROM profiles WHERE file_id = ?", (file_id,)).fetchone()
            # Another process may just have dropped the lesson; an empty profile matches nothing.
            self.profiles[key] = (json.loads(row[0]) if row else {"action": None}) | {"file_id": file_id}
        return self.profiles[key]

    def with_regex_for(self, text: str) -> list[int]:
        if not self.has_regexes:
            return []
        query = "SELECT DISTINCT key FROM needles WHERE instr(?, CAST(needle AS BLOB)) OR needle = '' ORDER BY key"
        return [key for (key,) in self.db.execute(query, (text.lower().encode(errors="replace"),))]

    def search(self, pattern: str, text: str) -> bool:
        from scars.base.regex_guard import search

        try:
            return len(self.slow) < MAX_SLOW_PATTERNS and pattern not in self.slow and search(pattern, text)
        except TimeoutError:
            self.slow.add(pattern)
            return False
