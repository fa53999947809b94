"""Passages in the cache: their text, a full-text index of their terms, and how common each term is."""

from __future__ import annotations

import json
from collections import Counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable

LAYERS = ("lessons", "memory", "insights", "daily", "files", "archive")
# A passage's id is its layer, its file and its place there. So each of those is a range of ids, which FTS5 can
# seek to: a search of the daily logs never walks past 10,000 lessons.
PLACE_BITS = 24
FILE_BITS = 36
LAYER_SHIFT = PLACE_BITS + FILE_BITS
EVERY_PASSAGE = ""  # the term under which the size of a layer is kept

SCHEMA = """
CREATE TABLE passages (id INTEGER PRIMARY KEY, line, text, terms);
CREATE TABLE passage_files (file INTEGER PRIMARY KEY, path, passages, day);
CREATE INDEX passage_days ON passage_files (day) WHERE day IS NOT NULL;
CREATE TABLE passage_terms (layer, term, passages, PRIMARY KEY (layer, term)) WITHOUT ROWID;
CREATE VIRTUAL TABLE passage_fts USING fts5(terms, content='', detail=none, columnsize=0, tokenize=ascii)
"""


def put(db: sqlite3.Connection, file_id: int, path: str, layer: str, text: str) -> None:
    from scars.markdown.passages import split_passages

    put_passages(db, file_id, path, layer, split_passages(text))


def put_passages(
    db: sqlite3.Connection, file_id: int, path: str, layer: str, passages: Iterable[tuple[int, str, str]]
) -> None:
    from scars.language.words import terms
    from scars.markdown.dates import read_day

    number = LAYERS.index(layer)
    file = number << FILE_BITS | file_id
    rows = [
        (file << PLACE_BITS | place, line, text, " ".join(terms(f"{text} {context}")))
        for place, (line, text, context) in enumerate(passages)
    ]
    if not rows:
        return
    day = read_day(path.rpartition("/")[2])
    db.execute("INSERT INTO passage_files VALUES (?, ?, ?, ?)", (file, path, len(rows), day))
    db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?)", rows)
    db.executemany("INSERT INTO passage_fts (rowid, terms) VALUES (?, ?)", [(row[0], row[-1]) for row in rows])
    _count(db, number, [row[-1] for row in rows], +1)


def drop(db: sqlite3.Connection, file_id: int) -> None:
    for layer in range(len(LAYERS)):
        file = layer << FILE_BITS | file_id
        if db.execute("DELETE FROM passage_files WHERE file = ?", (file,)).rowcount:
            span = file << PLACE_BITS, (file + 1 << PLACE_BITS) - 1
            rows = db.execute("SELECT id, terms FROM passages WHERE id BETWEEN ? AND ?", span).fetchall()
            db.executemany("INSERT INTO passage_fts (passage_fts, rowid, terms) VALUES ('delete', ?, ?)", rows)
            db.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", span)
            touched = [(layer, term) for term in _count(db, layer, [row[1] for row in rows], -1)]
            db.executemany("DELETE FROM passage_terms WHERE layer = ? AND term = ? AND passages = 0", touched)


def _count(db: sqlite3.Connection, layer: int, passages: list[str], sign: int) -> Counter[str]:
    counts = Counter([term for passage in passages for term in {EVERY_PASSAGE, *passage.split()}])
    db.execute(  # without OR FAIL, SQLite would first copy each page that it touches, to be able to undo just this
        "INSERT OR FAIL INTO passage_terms SELECT ?, key, ? * value FROM json_each(?) WHERE true"
        " ON CONFLICT (layer, term) DO UPDATE SET passages = passages + excluded.passages",
        (layer, sign, json.dumps(counts)),
    )
    return counts


def layer_sizes(db: sqlite3.Connection, layers: Iterable[str]) -> dict[int, int]:
    """The number of passages in each of these layers that has any."""
    numbers = ",".join(str(LAYERS.index(layer)) for layer in layers)
    return dict(db.execute(f"SELECT layer, passages FROM passage_terms WHERE layer IN ({numbers}) AND term = ''"))
