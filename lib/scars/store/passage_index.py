"""Passages in the cache: their text, a full-text index of their terms, and how common each term is."""

from __future__ import annotations

from collections import Counter

from scars.core.words import terms

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable

LAYERS = ("lessons", "memory", "insights", "daily", "files", "archive")
# A passage's id is its layer, its file and its place there. So each of those is a range of ids, which FTS5 can
# seek to: a search of the daily logs never walks past 10,000 lessons.
PLACE_BITS, FILE_BITS = 24, 36
LAYER_SHIFT = PLACE_BITS + FILE_BITS

SCHEMA = """
CREATE TABLE IF NOT EXISTS passages(id INTEGER PRIMARY KEY, path, line, text, terms);
CREATE VIRTUAL TABLE IF NOT EXISTS passage_fts USING fts5(terms, content='', detail=none, columnsize=0, tokenize=ascii);
CREATE TABLE IF NOT EXISTS passage_terms(layer, term, passages, PRIMARY KEY(layer, term)) WITHOUT ROWID;
"""
ALL = ""  # the "term" that every passage has


def put(db: sqlite3.Connection, file_id: int, path: str, layer: str, text: str) -> None:
    from scars.core.passages import split_passages

    drop(db, file_id)
    number = LAYERS.index(layer)
    first = number << LAYER_SHIFT | file_id << PLACE_BITS
    rows = [
        (first + place, path, line, passage, " ".join(terms(f"{passage} {heading}")))
        for place, (line, passage, heading) in enumerate(split_passages(text))
    ]
    db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?)", rows)
    db.executemany("INSERT INTO passage_fts(rowid, terms) VALUES (?, ?)", [(row[0], row[-1]) for row in rows])
    _count(db, number, [row[-1] for row in rows], +1)


def drop(db: sqlite3.Connection, file_id: int) -> None:
    for layer in range(len(LAYERS)):
        first = layer << LAYER_SHIFT | file_id << PLACE_BITS
        span = first, first + (1 << PLACE_BITS) - 1
        if rows := db.execute("SELECT id, terms FROM passages WHERE id BETWEEN ? AND ?", span).fetchall():
            db.executemany("INSERT INTO passage_fts(passage_fts, rowid, terms) VALUES ('delete', ?, ?)", rows)
            db.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", span)
            gone = _count(db, layer, [row[1] for row in rows], -1)
            db.executemany("DELETE FROM passage_terms WHERE layer = ? AND term = ? AND passages = 0", gone)


def _count(db: sqlite3.Connection, layer: int, passages: list[str], sign: int) -> Iterable[tuple[int, str]]:
    counts = Counter(term for passage in passages for term in {ALL, *passage.split()})
    db.executemany(
        "INSERT INTO passage_terms VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET passages = passages + excluded.passages",
        [(layer, term, sign * count) for term, count in counts.items()],
    )
    return ((layer, term) for term in counts)
