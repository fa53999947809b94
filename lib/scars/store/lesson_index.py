"""The lessons' profiles in SQLite, and the matcher that reads them."""

from __future__ import annotations

import json
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable

    from scars.core.records import Action, Lesson, Match, Record

# A key is a hash of the lesson's path, then its file_id: ties fall the same way in any order of indexing.
SCHEMA = """
CREATE TABLE profiles (file_id INTEGER PRIMARY KEY, key INTEGER, profile TEXT, postings TEXT);
CREATE TABLE postings (term TEXT, weight INTEGER, key INTEGER, PRIMARY KEY (term, weight DESC, key)) WITHOUT ROWID;
CREATE TABLE needles (key INTEGER, needle TEXT, PRIMARY KEY (key, needle)) WITHOUT ROWID;
"""
LESSONS_A_TERM = 24  # the heaviest; so a call costs the same however many lessons share a word
MAX_CACHED = 20_000
MAX_SLOW_PATTERNS = 10  # for one action
_FILE_ID_BITS = 31


def put(db: sqlite3.Connection, file_id: int, lesson: Lesson) -> None:
    from scars.core.matching.postings import needles, postings
    from scars.core.matching.profile import profile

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
    """`root` is the folder to which a lesson's `exact_file` is relative."""
    from scars.core.matching.match import matches

    library = Library(db)

    def match(action: Action) -> list[Match]:
        library.begin()
        return matches(action, library, root)

    return match


class Library:
    """Reads the tables, and remembers what it read until they change."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.version: object = None
        self.rows: dict[str, list[tuple[int, int]]] = {}
        self.profiles: dict[int, Record] = {}
        self.slow: set[str] = set()

    def begin(self) -> None:
        version = self.db.execute("PRAGMA data_version").fetchone(), self.db.total_changes
        if version != self.version or len(self.rows) + 10 * len(self.profiles) > 5 * MAX_CACHED:
            self.version, self.rows, self.profiles = version, {}, {}
        self.slow = set()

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
        query = "SELECT DISTINCT key FROM needles WHERE instr(?, CAST(needle AS BLOB)) OR needle = '' ORDER BY key"
        return [key for (key,) in self.db.execute(query, (text.lower().encode(errors="replace"),))]

    def search(self, pattern: str, text: str) -> bool:
        from scars.store.regex_guard import search

        try:
            return len(self.slow) < MAX_SLOW_PATTERNS and pattern not in self.slow and search(pattern, text)
        except TimeoutError:
            self.slow.add(pattern)
            return False
