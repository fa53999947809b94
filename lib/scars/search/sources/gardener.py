"""Gardener's two databases."""

from __future__ import annotations

import json
import os

from scars.base import ScarsError
from scars.base.places import expand
from scars.language.words import is_han
from scars.search.sources._documents import MAX_CHARS, document_hits
from scars.search.sources._readonly import read_database

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Document, Hit, Record
    from scars.search.sources import Request

MAX_ROWS = 100
PINNED_ODDS = 1.3
COLUMNS = f"name, substr(printf('%s', content), 1, {2 * MAX_CHARS}), pinned"
WANTED = """(:types = '[]' OR type IN (SELECT value FROM json_each(:types)))
    AND NOT EXISTS (SELECT 1 FROM json_each(:tags) WHERE instr(lower(tags), lower(value)))"""
BY_WORDS = f"""SELECT {COLUMNS} FROM everything JOIN (
    SELECT rowid AS found, rank FROM everything_fts WHERE everything_fts MATCH :words
) ON id = found WHERE {WANTED} ORDER BY rank, id DESC LIMIT {MAX_ROWS}"""
# Gardener's index takes a whole Chinese sentence for one word, so those rows have to be read.
BY_PAIRS = f"""SELECT {COLUMNS} FROM (
    SELECT *, (SELECT count(*) FROM json_each(:pairs) WHERE instr(content, value) OR instr(name, value)) AS held
    FROM everything WHERE {WANTED}
) WHERE held ORDER BY held DESC, id DESC LIMIT {MAX_ROWS}"""


def search(request: Request) -> list[Hit]:
    options = request.options("gardener")
    paths = _databases(options)
    present = [path for path in paths if os.path.exists(path)]
    if not present:
        raise ScarsError(f"there is no database at {' or '.join(paths)}")
    fragments = request.query.fragments.values()
    values = {
        "types": json.dumps(options["include_types"]),
        "tags": json.dumps(list(filter(None, options["exclude_tags"]))),
        "words": " OR ".join(f'"{part}"' + "*" * (len(part) > 2) for part in fragments if not is_han(part[0])) or '""',
        "pairs": json.dumps([part for part in fragments if is_han(part[0])]),
    }
    documents = []
    for path in present:
        documents += read_database(path, request.deadline, lambda db: _rows(db, values))
    return document_hits(request, documents)


def _databases(options: Record) -> list[str]:
    system, user = expand(options["db_path"]), expand(options["user_db_path"])
    folder = options["data_dir"] or options["path"]
    if not folder:
        beside = os.path.dirname(os.path.abspath(system or user))
        folder = beside if system or user else os.environ.get("GARDENER_DATA") or "~/.gardener"
    paths = user or os.path.join(expand(folder), "user.db"), system or os.path.join(expand(folder), "gardener.db")
    return list(dict.fromkeys(paths))


def _rows(db: sqlite3.Connection, values: dict[str, str]) -> list[Document]:
    rows = [
        row for select in (BY_WORDS, BY_PAIRS)[: 1 + (values["pairs"] != "[]")] for row in db.execute(select, values)
    ]
    return [
        {"path": str(name), "title": str(name).rpartition("/")[2], "text": text, "odds": PINNED_ODDS if pinned else 1}
        for name, text, pinned in dict.fromkeys(rows)
    ]
