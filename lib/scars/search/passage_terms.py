"""Which terms of the index stand for the terms of a query, and which passages have them."""

from __future__ import annotations

import json
from collections import Counter

from scars.index.passage_index import LAYER_SHIFT
from scars.language.plain_words import EVERYDAY
from scars.language.words import is_han
from scars.search import spelling

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Collection, Iterator

# These bound the work for a query of any length.
MAX_WIDENED = 12
MAX_TYPOS = 4
MAX_FORMS = 8
LAST = "\U0010ffff"


def find_forms(
    db: sqlite3.Connection, layers: Collection[int], asked: list[str]
) -> tuple[dict[str, tuple[str, float]], Counter[str]]:
    """Index term → the query term that it stands for and how closely; and index term → its number of passages."""
    select = f"SELECT term, passages FROM passage_terms WHERE layer IN ({','.join(map(str, layers))}) AND "
    counts: Counter[str] = Counter()
    for term, passages in db.execute(select + "term IN (SELECT value FROM json_each(?))", [json.dumps(asked)]):
        counts[term] += passages
    forms = {term: (term, 1.0) for term in counts}
    for term, close, condition, values in _wider(asked, set(counts)):
        found: Counter[str] = Counter()
        for held, passages in db.execute(select + condition, values):
            found[held] += passages
        near = [(-(close or spelling.closeness(term, held, unknown=term not in counts)), held) for held in found]
        for closeness, held in sorted(near)[:MAX_FORMS]:
            if closeness and held not in forms:
                forms[held], counts[held] = (term, -closeness), found[held]
    return forms, counts


def _wider(asked: list[str], known: set[str]) -> Iterator[tuple[str, float, str, list[object]]]:
    """Where to look for other forms of a term. The closeness is 0 where each one found has to be measured."""
    words = [term for term in asked if len(term) >= spelling.SHARED_START and term.isalpha() and term not in EVERYDAY]
    words.sort(key=len, reverse=True)
    for term in words[:MAX_WIDENED]:
        start = term[: spelling.SHARED_START]
        yield term, 0, "term >= ? AND term < ? AND length(term) < 30", [start, start + LAST]
    for term in [term for term in words if term not in known][:MAX_TYPOS]:
        half = len(term) // 2
        one_half_intact = "length(term) - ? BETWEEN -1 AND 1 AND (instr(term, ?) OR instr(term, ?))"
        halves = [len(term), term[:half], term[half + 1 :]]
        yield term, 0, f"term >= ? AND term < ? AND {one_half_intact}", [term[:2], term[:2] + LAST, *halves]
        yield term, 0, "term IN (SELECT value FROM json_each(?))", [json.dumps(spelling.early_slips(term))]
    if len(asked) == 1 and len(asked[0]) == 1 and is_han(asked[0]):  # the index has only pairs
        yield asked[0], 1.0, "term >= '\u3400' AND instr(term, ?)", [asked[0]]


def holders(db: sqlite3.Connection, layers: Collection[int], terms: list[str]) -> Iterator[list[int]]:
    """For each index term, the ids of the passages that have it."""
    matching = "passage_fts WHERE passage_fts MATCH '\"' || value || '\"' AND rowid BETWEEN ? AND ?"
    select = f"SELECT (SELECT json_group_array(rowid) FROM {matching}) FROM json_each(?) ORDER BY key"
    has_gaps = len(layers) <= max(layers) - min(layers)
    for (found,) in db.execute(select, (*id_span(layers), json.dumps(terms))).fetchall():
        yield [key for key in json.loads(found) if key >> LAYER_SHIFT in layers] if has_gaps else json.loads(found)


def id_span(layers: Collection[int]) -> tuple[int, int]:
    return min(layers) << LAYER_SHIFT, (max(layers) + 1 << LAYER_SHIFT) - 1
