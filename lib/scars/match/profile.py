"""A lesson → all that matching needs of it, worked out once when it is indexed."""

from __future__ import annotations

from collections import Counter

from scars.language.rarity import rarity
from scars.language.senses import TECHNICAL, name_senses, senses
from scars.language.words import is_han, runs
from scars.match.cues import file_glob, looks_like_code
from scars.match.evidence import AREA, BODY, CODE, FIELD_BITS, HEADING, KEYWORD
from scars.match.respelling import recommended_spellings
from scars.match.spans import MAX_BODY, quoted_code
from scars.match.triggers import exact_triggers, keywords_of, triggers
from scars.match.wording import keys_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson, Record
    from scars.language.senses import Sense

MAX_LEADS = 40
_FIELD_WEIGHTS = {KEYWORD: 3, AREA: 3, HEADING: 2, CODE: 1.5, BODY: 1}
_WEIGHT_OF = [
    max([w for field, w in _FIELD_WEIGHTS.items() if mask & field], default=0) for mask in range(1 << FIELD_BITS)
]


def profile(lesson: Lesson) -> Record | None:
    """A JSON record without empty fields; None for a lesson that can never fire."""
    if lesson["state"] == "retired":
        return None
    spans = quoted_code(lesson)
    found = exact_triggers(lesson, spans)
    if lesson["state"] == "confirmed":
        # An author who gave exact patterns and no keywords wants nothing guessed from the text.
        derive = bool(lesson["keywords"]) or not (lesson["commands"] or lesson["paths"] or lesson["patterns"])
        found |= triggers(lesson, spans, derive) | (_vocabulary(lesson, spans) if derive else {})
        found["respelled"] = recommended_spellings(lesson["commands"] + keywords_of(lesson), lesson)
    found = {name: value for name, value in found.items() if value}
    return found | {"id": lesson["id"], "action": lesson["action_type"]} if found else None


def _vocabulary(lesson: Lesson, spans: list[tuple[str, str]]) -> Record:
    family, _, slug = (lesson["pattern_key"] or "").partition(".")
    written: Record = dict(lesson)
    summary = " ".join([lesson["context"] or "", written.get("description", ""), *written.get("symptoms", [])])
    keywords = [(text, senses(text)) for text in keywords_of(lesson)]
    quoted = [text for role, text in spans if role == "mistake"]
    extensions = [text.rpartition(".")[2] for text in quoted + keywords_of(lesson) if "." in text and file_glob(text)]
    fields = {
        KEYWORD: [sense for _, found in keywords for sense in found],
        AREA: [sense for name in [lesson["area"] or "", family, *lesson["tags"][:20]] for sense in name_senses(name)],
        HEADING: senses(f"{lesson['title']} {summary[:1000]} {slug}"),
        CODE: senses(" ".join(quoted)) + [sense for name in extensions for sense in name_senses(name)],
        BODY: senses(" ".join([lesson["body"][:MAX_BODY], *lesson["checklist"]])[:MAX_BODY]),
    }
    if not keywords:  # the tools that a note names stand in for its area
        fields[AREA] += [sense for sense in fields[BODY] if sense[3] == TECHNICAL]
    heading = {sense[1]: rarity(sense) for sense in fields[HEADING]}
    written_keywords = [_keyword(text, found) for text, found in keywords if runs(text)]
    return _weighed(fields) | {"keywords": written_keywords, "heading": round(sum(heading.values()), 2)}


def _weighed(fields: dict[int, list[Sense]]) -> Record:
    """`bag` holds every word, `leads` those by which the lesson is found, `topics` what it is about."""
    masks: dict[Sense, int] = {}
    for field, found in fields.items():
        for sense in found:
            masks[sense] = masks.get(sense, 0) | field
    bag: dict[str, int] = {}
    topics: Counter[str] = Counter()
    leads: dict[str, int] = {}
    for sense, mask in masks.items():
        hundredths = round(rarity(sense) * 100)
        for term in sense[:2]:
            bag[term] = bag.get(term, 0) % (1 << FIELD_BITS) | mask | hundredths << FIELD_BITS
        leads[sense[1]] = max(leads.get(sense[1], 0), round(hundredths * _WEIGHT_OF[mask]))
        topics[sense[2]] += round(hundredths**2 * _WEIGHT_OF[mask])
    del topics[""]
    most = max([*topics.values(), 20_000])
    return {
        "bag": bag,
        "leads": dict(sorted(leads.items(), key=lambda pair: -pair[1])[:MAX_LEADS]),
        "topics": {topic: round(weight / most, 2) for topic, weight in topics.items() if weight > most / 5},
    }


def _keyword(text: str, found: list[Sense]) -> list[object]:
    """Its text, its words in a row, their concepts, and how telling it is."""
    words = keys_of(runs(text))
    long_chinese = is_han(text[0]) and len(text) > 2
    # A Chinese word that the thesaurus lacks is a rare one; within a text, an unknown pair is mostly no word at all.
    telling = sum(0.7 if is_han(sense[0][0]) and not sense[3] else rarity(sense) for sense in found)
    telling = max(telling, 0.6) + 0.4 if looks_like_code(text) or long_chinese else telling
    return [text, words, sorted({sense[1] for sense in found}), round(min(telling, 1.6), 2)]
