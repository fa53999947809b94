"""USMC's facts, lessons and working notes."""

from __future__ import annotations

import os

from scars.base import ScarsError
from scars.base.places import expand
from scars.search.sources._documents import document_hits
from scars.search.sources._readonly import read_database

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Document, Hit
    from scars.search.sources import Request

# Each table's text, and its curation signal as odds. A working note gets at most 0.7, and the others at least 0.75.
CONFIDENCE = "max(0, min(1, coalesce(confidence + 0, 0)))"
SEVERITY = "CASE lower(severity) WHEN 'critical' THEN 1.5 WHEN 'high' THEN 1.3 WHEN 'low' THEN 1.0 ELSE 1.15 END"
TABLES = {
    "usmc_lessons": (
        "printf('%s — %s (%s)', title, solution, problem)",
        f"{SEVERITY} * (3 + {CONFIDENCE}) / 4",
        "is_active",
    ),
    "usmc_facts": ("printf('%s — %s', key, value)", f"0.75 + {CONFIDENCE} / 2.0", "1"),
    "usmc_working": ("printf('%s', content)", "0.45 + max(0, min(10, coalesce(priority + 0, 0))) / 40.0", "is_active"),
}


def search(request: Request) -> list[Hit]:
    options = request.options("usmc")
    path = expand(options["db_path"] or options["path"] or os.environ.get("USMC_DB") or "~/.usmc/usmc_memory.db")
    return document_hits(request, read_database(path, request.deadline, lambda db: _rows(db, path)))


def _rows(db: sqlite3.Connection, path: str) -> list[Document]:
    missing = TABLES.keys() - {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if missing:
        raise ScarsError(f"{path} is not a USMC database: it has no table {', '.join(sorted(missing))}")
    return [
        {"path": f"{table}/{key}", "text": text, "odds": odds}
        for table, (words, curation, active) in TABLES.items()
        for key, text, odds in db.execute(
            f"SELECT id, {words}, {curation} FROM {table} WHERE {active} ORDER BY id DESC"
        )
    ]
