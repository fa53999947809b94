"""From a query to ranked hits."""

from __future__ import annotations

import json
from collections import Counter

from scars.index.passage_index import EVERY_PASSAGE, LAYER_SHIFT, LAYERS, PLACE_BITS
from scars.search import relevance
from scars.search.passage_shortlist import Shortlist
from scars.search.passage_terms import find_forms

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Collection, Iterable, Mapping

    from scars.base.records import Candidate, Hit
    from scars.search.query import Query

SHORTLIST = 24
# The chosen passages, and the answer that follows each one that asks a question. Later days come first.
ROWS = f"""
WITH chosen AS (SELECT id, text GLOB '*[?？]*' AS asks FROM passages WHERE id IN (SELECT value FROM json_each(?)))
SELECT id, path, line, text, terms, passages, day FROM passages JOIN passage_files ON file = id >> {PLACE_BITS}
WHERE id IN (SELECT id FROM chosen UNION SELECT id + 1 FROM chosen WHERE asks) ORDER BY path DESC, id"""


def search_passages(
    db: sqlite3.Connection,
    query: Query,
    sizes: Mapping[int, int],
    limit: int,
    *,
    hidden: Collection[int] = (),
    census: Mapping[str, int] | None = None,
) -> list[Hit]:
    """The best passages of the layers in `sizes`, apart from those of the `hidden` file ids.

    `census` says how common the terms are, for an index that holds only a sample of its source.
    """
    forms, counts = find_forms(db, sizes, query.terms)
    holders = Counter({EVERY_PASSAGE: sum(sizes.values())})
    for held, (term, closeness) in forms.items():
        holders[term] += counts[held] if closeness == 1 or term not in counts else 0
    holders |= Counter(census)
    worths = {term: relevance.worth(term, holders[term], holders[EVERY_PASSAGE]) for term in query.terms}
    shortlist = Shortlist(db, sizes, query, forms, counts)
    chosen = shortlist.best(worths, max(SHORTLIST, 3 * limit), hidden)
    passages = _described(db, shortlist, chosen) if chosen else []
    known = {term: value for term, value in worths.items() if holders[term]}
    return ranked_hits(query, known, sum(worths.values()), passages, limit)


def ranked_hits(
    query: Query, worths: dict[str, float], asked: float, passages: Iterable[Candidate], limit: int
) -> list[Hit]:
    """The one place where candidates become hits. The same text counts once, and so does a lesson."""
    scored = [(relevance.rank(relevance.evidence(query, worths, passage), asked), passage) for passage in passages]
    hits: dict[str, Hit] = {}
    for rank, passage in sorted(scored, key=lambda pair: -pair[0]):
        hit: Hit = {
            "path": passage["path"],
            "line": passage["line"],
            "text": passage["text"],
            "layer": passage["layer"],
            "rank": round(rank, 4),
        }
        hits.setdefault(passage["path" if passage["layer"] == "lessons" else "text"], hit)
    return list(hits.values())[:limit]


def _described(db: sqlite3.Connection, shortlist: Shortlist, chosen: list[int]) -> list[Candidate]:
    """Each passage with what relevance.py needs to know of it."""
    passages: dict[int, Candidate] = {}
    found, files, days = shortlist.found, shortlist.files, shortlist.days
    for key, path, line, text, terms, size, day in db.execute(ROWS, [json.dumps(chosen)]):
        file = key >> PLACE_BITS
        held = terms.split()
        before = passages.get(key - 1)
        here = [term for term in found if file in files[term]]
        passages[key] = {
            "path": path,
            "line": line,
            "text": text,
            "layer": LAYERS[key >> LAYER_SHIFT],
            "place": key % (1 << PLACE_BITS),
            "terms": held,
            "own": relevance.shares(held, shortlist.forms),
            "before": before["own"] if before and ("?" in before["text"] or "？" in before["text"]) else {},
            "nearby": {term: max(found[term].get(key + step, 0) for step in (-2, -1, 1, 2)) for term in here},
            "file": {term: relevance.in_file(files[term][file], size) for term in here},
            "day": days.get(file, 0) if days and day else None,
        }
    return list(passages.values())
