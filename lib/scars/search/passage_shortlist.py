"""The few passages that are worth a close look, found at a cost that does not grow with the memory."""

from __future__ import annotations

import json
from collections import Counter
from datetime import date

from scars.index.passage_index import FILE_BITS, PLACE_BITS
from scars.search import relevance
from scars.search.passage_terms import holders, id_span
from scars.search.query_days import named_days

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Collection, Mapping

    from scars.search.query import Query

# The rarest terms are followed into the index until this many passages are seen, a look-up counting as some more.
# The commoner terms then only help to order what those found.
MAX_HOLDERS = 1500
LOOK_UP_COST = 20
OPENING = 3  # the passages that stand for a named day
# Ties are cut by path, since ids depend on the order in which files were indexed.
BY_PATH = f"CROSS JOIN passage_files AS f ON file = found >> {PLACE_BITS} ORDER BY f.path DESC, found LIMIT ?"


class Shortlist:
    def __init__(
        self,
        db: sqlite3.Connection,
        layers: Collection[int],
        query: Query,
        forms: Mapping[str, tuple[str, float]],
        counts: Mapping[str, int],
    ) -> None:
        self.db, self.layers, self.forms = db, layers, forms
        self.rarest = sorted(forms, key=lambda held: (counts[held], held))
        seen = 0
        followed = []
        for held in self.rarest:
            seen += counts[held] + LOOK_UP_COST
            if seen > MAX_HOLDERS:
                break
            followed.append(held)
        self.found: dict[str, dict[int, float]] = {}  # query term → the passages that have it, and how closely
        followed.sort(key=forms.__getitem__)  # the closest form of a term comes last, and wins
        for held, ids in zip(followed, holders(db, layers, followed), strict=True):
            term, closeness = forms[held]
            self.found.setdefault(term, {}).update(dict.fromkeys(ids, closeness))
        self.files = {term: Counter([key >> PLACE_BITS for key in ids]) for term, ids in self.found.items()}
        self.days = self._named_files(query) if query.may_name_days else {}

    def best(self, worths: Mapping[str, float], count: int, hidden: Collection[int]) -> list[int]:
        scores = self._rough_scores(worths) if self.found else self._common(count) | self._rough_scores(worths)
        if hidden:
            scores = {key: s for key, s in scores.items() if (key >> PLACE_BITS) % (1 << FILE_BITS) not in hidden}
        if len(scores) <= count:
            return list(scores)
        last = sorted(scores.values())[-count]
        above = [key for key, score in scores.items() if score > last]
        tied = json.dumps([key for key, score in scores.items() if score == last])
        select = f"SELECT found FROM (SELECT value AS found FROM json_each(?)) {BY_PATH}"
        return above + [key for (key,) in self.db.execute(select, (tied, count - len(above)))]

    def _named_files(self, query: Query) -> dict[int, float]:
        days = named_days(query.text, date.fromtimestamp(query.now))
        select = "SELECT file, day FROM passage_files WHERE day IN (SELECT value FROM json_each(?))"
        rows = self.db.execute(select, [json.dumps(list(days))]) if days else ()
        return {file: days[day] for file, day in rows if file >> FILE_BITS in self.layers}

    def _rough_scores(self, worths: Mapping[str, float]) -> dict[int, float]:
        scores = {file << PLACE_BITS | place: 0.0 for file in self.days for place in range(OPENING)}
        of_file = {file: fit * (relevance.NAMED_DAY - relevance.OTHER_DAY) for file, fit in self.days.items()}
        for term, ids in self.found.items():
            own = worths[term] * relevance.OWN
            for key, closeness in ids.items():
                scores[key] = scores.get(key, 0) + own * closeness
            files = self.files[term]
            about = {n: worths[term] * relevance.IN_FILE * relevance.in_file(n) for n in set(files.values())}
            for file, count in files.items():
                of_file[file] = of_file.get(file, 0) + about[count]
        return {key: score + of_file[key >> PLACE_BITS] for key, score in scores.items()}

    def _common(self, count: int) -> dict[int, float]:
        """When every term is too common to follow: passages with the three rarest, else with fewer."""
        wanted = f"rowid >> {PLACE_BITS + FILE_BITS} IN ({','.join(map(str, self.layers))})"
        matching = f"passage_fts WHERE passage_fts MATCH ? AND rowid BETWEEN ? AND ? AND {wanted}"
        select = f"SELECT found FROM (SELECT rowid AS found FROM {matching}) {BY_PATH}"
        for most in range(min(3, len(self.rarest)), 0, -1):
            words = " ".join(f'"{held}"' for held in self.rarest[:most])
            rows = self.db.execute(select, (words, *id_span(self.layers), count)).fetchall()
            if rows:
                return {key: 0.0 for (key,) in rows}
        return {}
