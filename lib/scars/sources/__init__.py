"""The places to search, in an ordered chain."""

from __future__ import annotations

from scars.core.words import terms
from scars.store.passage_index import LAYER_SHIFT, LAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable
    from typing import Any

    from scars.core.records import Hit, Record


def searcher(
    ws: Any, db: sqlite3.Connection, *, layers: Iterable[str] | None = None, deadline: float | None = None
) -> Callable[[str, int], list[Hit]]:
    wanted = set(layers or LAYERS[:-1])

    def search(query: str, limit: int) -> list[Hit]:
        asked = {term for term in terms(query[:2000]) if len(term) > 2 or not term.isascii()}
        rows = db.execute(
            "SELECT id, path, line, text, terms FROM passages WHERE id IN"
            " (SELECT rowid FROM passage_fts WHERE passage_fts MATCH ?)",
            [" OR ".join(f'"{term}"' for term in asked) or '""'],
        )
        hits = [
            {"source": "files", "path": path, "line": line, "text": text, "layer": LAYERS[key >> LAYER_SHIFT]}
            | {"rank": round(len(asked & set(held.split())) / len(asked), 3)}
            for key, path, line, text, held in rows
            if LAYERS[key >> LAYER_SHIFT] in wanted
        ]
        return sorted(hits, key=lambda hit: (-hit["rank"], hit["path"], hit["line"]))[:limit]

    return search


def probe(ws: Any, db: sqlite3.Connection, query: str) -> list[Record]:
    hits = searcher(ws, db)(query, 10)
    top = hits[0]["rank"] if hits else None
    return [{"source": "files", "available": True, "problem": None, "hits": len(hits), "top_rank": top}]
