"""The words of a lesson, weighed: how rare each is, where it stands and how often."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from math import hypot, log

from scars.language.rarity import rarity
from scars.language.senses import TECHNICAL, name_senses, senses
from scars.language.words import is_han, runs
from scars.lessons.vocabulary import role_of
from scars.markdown.syntax import classified
from scars.match.named_things import file_glob, looks_like_code
from scars.match.word_evidence import AREA, BODY, CODE, HEADING, KEYWORD
from scars.match.wording import identifier_senses, stems_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Lesson
    from scars.language.senses import Sense
    from scars.lessons.sections import Section
    from scars.match.records import Keyword, Thing

SHORT_NOTE = 50  # different words
MAX_CONCEPTS = 80  # the most salient. A long write-up shares the others with any text of its project.
_FIELD_WEIGHTS = {KEYWORD: 3, AREA: 3, HEADING: 2, CODE: 1.5, BODY: 1}


class LessonWords:
    def __init__(self) -> None:
        self.keywords: list[Keyword] = []
        self.fields: dict[Sense, int] = {}
        self.counts: Counter[Sense] = Counter()  # in the body

    def add_text(self, lesson: Lesson, sections: list[Section]) -> None:
        family, _, slug = (lesson["pattern_key"] or "").partition(".")
        summary = " ".join([lesson["context"] or "", lesson.get("description", ""), *lesson.get("symptoms", [])])
        for name in [lesson["area"] or "", family, *lesson["tags"][:20]]:
            self._add(AREA, name_senses(name))
        heading = f"{lesson['title']} {summary[:1000]} {slug}"
        self._add(HEADING, senses(heading) + identifier_senses(heading))
        subheadings = [section.label for section in sections if not role_of(section.label)]
        body = " ".join([*subheadings, *map(_prose, sections), *lesson["checklist"][:20]])
        self.counts.update(senses(body) + identifier_senses(body))
        self._add(BODY, self.counts)
        if not lesson["keywords"] and not self.length():  # the tools that a short note names stand in for its area
            self._add(AREA, [sense for sense in self.counts if sense[3] == TECHNICAL])

    def add_triggers(self, keywords: list[str], quotes: list[Thing]) -> None:
        for text in filter(runs, keywords):
            found = senses(text)
            self._add(KEYWORD, found)
            self.keywords.append(_keyword(text, found))
        mistakes = [quote["text"] for quote in quotes if quote["role"] == "mistake" and quote["weight"] == 1]
        self._add(CODE, senses(" ".join(mistakes)))
        for text in mistakes + keywords:
            if "." in text and file_glob(text):
                self._add(CODE, name_senses(text.rpartition(".")[2]))

    def _add(self, field: int, found: Iterable[Sense]) -> None:
        for sense in found:
            self.fields[sense] = self.fields.get(sense, 0) | field

    def length(self) -> float:
        return round(log(max(1, len(self.counts) / SHORT_NOTE)), 2)

    def brevity(self) -> float:
        return round(min(1, SHORT_NOTE / max(1, len(self.counts))) ** 2, 2)

    def heading_weight(self) -> float:
        rarities = {sense[1]: rarity(sense) for sense, fields in self.fields.items() if fields & HEADING}
        return round(sum(rarities.values()), 2)

    def bag(self) -> tuple[dict[str, tuple[int, int, int]], list[str]]:
        """A profile's `bag` and `stems`. The saliences form a vector of length 1."""
        merged: dict[str, tuple[float, int, int]] = {}  # by concept: its rarity, fields and count
        for sense, fields in self.fields.items():
            _, others, count = merged.get(sense[1], (0, 0, 0))
            merged[sense[1]] = rarity(sense), fields | others, count + self.counts.get(sense, 0)
        weighed = [
            (rare * (field_weight(fields) + log(count or 1)), concept, rare, fields)
            for concept, (rare, fields, count) in merged.items()
        ]
        kept = sorted(weighed, reverse=True)[:MAX_CONCEPTS]
        unit = hypot(*[each[0] for each in kept]) / 100
        bag = {concept: (int(100 * rare), int(salience / unit), fields) for salience, concept, rare, fields in kept}
        return bag, [sense[0] for sense in self.fields if sense[3] and sense[1] in bag]

    def topics(self) -> dict[str, float]:
        """What it is about, by the thesaurus: 1 for its main topic."""
        weights: dict[str, float] = {}
        for sense, fields in self.fields.items():
            if sense[2]:
                weights[sense[2]] = weights.get(sense[2], 0) + sense[3] ** 2 * field_weight(fields)
        most = max([*weights.values(), 2])
        return {topic: round(weight / most, 2) for topic, weight in weights.items() if weight > most / 5}


@lru_cache
def field_weight(fields: int) -> float:
    return max(weight for field, weight in _FIELD_WEIGHTS.items() if fields & field)


def _prose(section: Section) -> str:
    """Without long code samples, whose names repeat far more often than the lesson's subject."""
    if len(section.lines) < 8 or "```" not in section.text:
        return section.text
    return " ".join(line for line, kind in classified(section.lines) if kind == "prose")


def _keyword(text: str, found: list[Sense]) -> Keyword:
    # A Chinese word that the thesaurus lacks is a rare one; within a text, an unknown pair is mostly no word at all.
    telling = sum(0.7 if is_han(sense[0][0]) and not sense[3] else rarity(sense) for sense in found)
    if looks_like_code(text) or (is_han(text[0]) and len(text) > 2):
        telling = max(telling, 0.6) + 0.4
    concepts = sorted({sense[1] for sense in found})
    return {"text": text, "stems": stems_of(runs(text)), "concepts": concepts, "telling": round(min(telling, 1.6), 2)}
