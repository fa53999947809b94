"""From a query to the passages that are worth ranking, each with what core/relevance.py needs to know of it."""

from __future__ import annotations

import json
from collections import Counter

from scars.core import relevance
from scars.store.passage_index import FILE_BITS, LAYER_SHIFT, LAYERS, PLACE_BITS
from scars.store.passage_terms import find_forms, holders, id_span

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Collection, Iterable, Mapping

    from scars.core.query import Query
    from scars.core.records import Hit, Record

    Forms = Mapping[str, tuple[str, float]]

# The rarest terms are followed into the index until this many passages are seen, which keeps a search's cost flat.
# The commoner ones then only help to order what those found.
MAX_HOLDERS = 1500
SHORTLIST = 24
ROWS = "FROM passages JOIN passage_files ON file = id >> " + str(PLACE_BITS)
NEWEST_FIRST = "ORDER BY path DESC, id"


def search_passages(
    db: sqlite3.Connection, query: Query, sizes: Mapping[int, int], limit: int, hidden: Collection[int] = ()
) -> list[Hit]:
    """The best passages of the layers in `sizes`, apart from those of the `hidden` file ids."""
    forms, counts = find_forms(db, sizes, query.terms)
    totals: Counter[str] = Counter()
    for held, (term, closeness) in forms.items():
        totals[term] += counts[held] if closeness == 1 or term not in counts else 0
    worths = {term: relevance.worth(term, totals[term], sum(sizes.values())) for term in query.terms}
    known = {term: worths[term] for term in query.terms if term in totals}
    found = _follow(db, sizes, forms, counts)
    files = {term: Counter([key >> PLACE_BITS for key in ids]) for term, ids in found.items()}
    days = _named_files(db, query, sizes)
    rough = _rough_scores(known, found, files, days)
    if hidden:
        rough = {key: score for key, score in rough.items() if (key >> PLACE_BITS) % (1 << FILE_BITS) not in hidden}
    wanted = max(SHORTLIST, 3 * limit)
    chosen = _best(db, rough, wanted) or _with_most(db, sizes, sorted(forms, key=lambda t: (counts[t], t)), wanted)
    passages = _described(db, chosen, forms, found, files, days)
    return ranked_hits(query, known, sum(worths.values()), passages, limit)


def ranked_hits(
    query: Query, worths: dict[str, float], asked: float, passages: Iterable[Record], limit: int
) -> list[Hit]:
    """The one place where candidates become hits. The same text counts once, and so does a lesson."""
    scored = [(relevance.rank(relevance.evidence(query, worths, passage), asked), passage) for passage in passages]
    hits: dict[str, Hit] = {}
    for rank, passage in sorted(scored, key=lambda pair: -pair[0]):
        hit = {key: passage[key] for key in ("path", "line", "text", "layer")} | {"rank": round(rank, 4)}
        hits.setdefault(passage["path" if passage["layer"] == "lessons" else "text"], hit)
    return list(hits.values())[:limit]


def _follow(
    db: sqlite3.Connection, layers: Collection[int], forms: Forms, counts: Counter[str]
) -> dict[str, dict[int, float]]:
    """Query term → the passages that have it, and how closely."""
    found: dict[str, dict[int, float]] = {}
    seen = 0
    followed = [
        held
        for held in sorted(forms, key=lambda t: (counts[t], t))
        if (seen := seen + counts[held] + 20) <= MAX_HOLDERS
    ]
    for held in sorted(followed, key=lambda held: forms[held]):
        term, closeness = forms[held]
        found.setdefault(term, {}).update(dict.fromkeys(holders(db, layers, held), closeness))
    return found


def _named_files(db: sqlite3.Connection, query: Query, layers: Collection[int]) -> dict[int, float]:
    if not query.may_name_days:
        return {}
    from datetime import date

    from scars.core.query_days import named_days

    days = named_days(query.text, date.fromtimestamp(query.now))
    select = "SELECT file, day FROM passage_files WHERE day IN (SELECT value FROM json_each(?))"
    rows = db.execute(select, [json.dumps(list(days))]) if days else ()
    return {file: days[day] for file, day in rows if file >> FILE_BITS in layers}


def _rough_scores(
    worths: dict[str, float], found: dict[str, dict[int, float]], files: dict[str, Counter[int]], days: dict[int, float]
) -> dict[int, float]:
    scores = {file << PLACE_BITS | place: 0.0 for file in days for place in range(3)}
    of_file = {file: fit * (relevance.NAMED_DAY - relevance.OTHER_DAY) for file, fit in days.items()}
    for term, ids in found.items():
        value = worths[term]
        for key, closeness in ids.items():
            scores[key] = scores.get(key, 0) + value * closeness * relevance.OWN
        for file, count in files[term].items():
            of_file[file] = of_file.get(file, 0) + value * relevance.IN_FILE * count / (count + 1.2)
    return {key: score + of_file[key >> PLACE_BITS] for key, score in scores.items()}


def _best(db: sqlite3.Connection, scores: dict[int, float], count: int) -> list[int]:
    """Ties are cut by path, since ids depend on the order in which files were indexed."""
    if len(scores) <= count:
        return list(scores)
    last = sorted(scores.values())[-count]
    above = [key for key, score in scores.items() if score > last]
    tied = json.dumps([key for key, score in scores.items() if score == last])
    select = f"SELECT value FROM json_each(?) JOIN passage_files ON file = value >> {PLACE_BITS} ORDER BY passage_files.path DESC, value LIMIT ?"
    return above + [key for (key,) in db.execute(select, (tied, count - len(above)))]


def _with_most(db: sqlite3.Connection, layers: Collection[int], held: list[str], count: int) -> list[int]:
    """When every term is common: the newest passages with the two rarest of them, else with the rarest."""
    select = f"""SELECT passage_fts.rowid FROM passage_fts CROSS JOIN passage_files ON file = passage_fts.rowid >> {PLACE_BITS}
        WHERE passage_fts MATCH ? AND passage_fts.rowid BETWEEN ? AND ? AND file >> {FILE_BITS} IN ({",".join(map(str, layers))})
        ORDER BY path DESC, 1 LIMIT ?"""
    for most in range(min(2, len(held)), 0, -1):
        if rows := db.execute(select, (" ".join(f'"{t}"' for t in held[:most]), *id_span(layers), count)).fetchall():
            return [key for (key,) in rows]
    return []


def _described(
    db: sqlite3.Connection,
    chosen: list[int],
    forms: Forms,
    found: dict[str, dict[int, float]],
    files: dict[str, Counter[int]],
    days: dict[int, float],
) -> list[Record]:
    """The chosen passages, and the answer that follows each one that asks a question."""
    select = f"""WITH chosen AS (SELECT id, instr(text, '?') OR instr(text, '？') AS asks FROM passages WHERE id IN (SELECT value FROM json_each(?)))
        SELECT id, path, line, text, terms, passages, day {ROWS}
        WHERE id IN (SELECT id FROM chosen UNION SELECT id + 1 FROM chosen WHERE asks) {NEWEST_FIRST}"""
    passages: dict[int, Record] = {}
    for key, path, line, text, terms, size, day in db.execute(select, [json.dumps(chosen)]) if chosen else ():
        file, held, before = key >> PLACE_BITS, terms.split(), passages.get(key - 1)
        here = [term for term in found if file in files[term]]
        passages[key] = {
            "path": path,
            "line": line,
            "text": text,
            "layer": LAYERS[key >> LAYER_SHIFT],
            "place": key % (1 << PLACE_BITS),
            "terms": held,
            "own": relevance.shares(held, forms),
            "before": before["own"] if before and ("?" in before["text"] or "？" in before["text"]) else {},
            "nearby": {term: max(found[term].get(key + step, 0) for step in (-2, -1, 1, 2)) for term in here},
            "file": {term: relevance.in_file(files[term][file], size) for term in here},
            "day": days.get(file, 0) if days and day else None,
        }
    return list(passages.values())
