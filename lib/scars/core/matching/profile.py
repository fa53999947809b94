"""A lesson → all that matching needs of it, worked out once when it is indexed."""

from __future__ import annotations

from collections import Counter

from scars.core.matching.command_line import exact_anchor
from scars.core.matching.cues import command_cues, file_glob, is_error_text, is_surely_file, looks_like_code
from scars.core.matching.evidence import AREA, BODY, CODE, FIELD_BITS, HEADING, KEYWORD
from scars.core.matching.rarity import rarity
from scars.core.matching.senses import TECHNICAL, name_senses, senses
from scars.core.matching.situation import flattened
from scars.core.matching.spans import MAX_BODY, advised_text, quoted_code
from scars.core.matching.verbatim import error_words
from scars.core.matching.wording import keys_of
from scars.core.shell import commands, only_looks
from scars.core.words import is_han, runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.matching.senses import Sense
    from scars.core.records import Lesson, Record

MAX_KEYWORDS = 100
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
    found: Record = {"exact_file": lesson["exact_file"]}
    if lesson["exact_command"]:
        found |= _exact(lesson["exact_command"], spans)
    if lesson["state"] == "confirmed":
        found |= _triggers(lesson, spans)
        if lesson["keywords"] or not (lesson["commands"] or lesson["paths"] or lesson["patterns"]):
            found |= _vocabulary(lesson, spans)
    found = {name: value for name, value in found.items() if value}
    return found | {"id": lesson["id"], "action": lesson["action_type"]} if found else None


def _exact(text: str, spans: list[tuple[str, str]]) -> Record:
    every = [command.argv for command in commands(text) if command.argv]
    acting = [argv for argv in every if not only_looks(argv)] or [argv for argv in every if argv[0] != "cd"]
    # A fix may differ from the failed command only by what keys leave out, such as `sudo`.
    fixes = [flattened(span) for role, span in spans if role == "remedy" and span not in text]
    return {"exact_command": list(map(exact_anchor, acting)), "fixes": fixes}


def _triggers(lesson: Lesson, spans: list[tuple[str, str]]) -> Record:
    keywords = [keyword[:200] for keyword in lesson["keywords"][:MAX_KEYWORDS]]
    explicit = lesson["commands"] or lesson["paths"] or lesson["patterns"]
    sources = [("pattern", text) for text in lesson["commands"]] + [("keyword", text) for text in keywords]
    sources += spans if keywords or not explicit else []
    long_forms = sorted({word for word in runs(" ".join([*keywords, lesson["title"]])) if len(word) > 4})
    cues: list[tuple[str, str, list[str], list[str], int]] = [
        (role, text, words, flags, head)
        for role, text in sources
        for words, flags, head in command_cues(text, [] if role == "pattern" else long_forms)
    ]
    risky = {flag for role, _, _, flags, _ in cues if role != "remedy" for flag in flags}
    files = [["pattern", glob.lower().removeprefix("./") + "*" * glob.endswith("/")] for glob in lesson["paths"]]
    files += [[role, glob] for role, text in sources if role != "pattern" and (glob := file_glob(text))]
    # `user.g.dart` and `cart.test.ts` are instances of a kind of file.
    files += [
        [role, "*." + glob.split(".", 1)[1]]
        for role, glob in files
        if role == "mistake" and glob.count(".") == 2 and glob[0] != "*" and "/" not in glob
    ]
    code = [
        (role, text)
        for role, text in sources
        if (looks_like_code(text) if role == "keyword" else role != "pattern" and len(text) > 3)
    ]
    errors = lesson["errors"] + [text for _, text in spans if is_error_text(text)]
    conditions = dict(lesson).get("conditions")
    return {
        "cues": cues,
        "safe_flags": sorted({flag for role, _, _, flags, _ in cues if role == "remedy" for flag in flags} - risky),
        "advised": advised_text(lesson),
        "files": files,
        "code": [[role, flattened(text)] for role, text in code if not is_surely_file(text)],
        "errors": [(text, words) for text in errors if (words := error_words(text))],
        "patterns": lesson["patterns"],
        "conditions": conditions if lesson["patterns"] else None,
    }


def _vocabulary(lesson: Lesson, spans: list[tuple[str, str]]) -> Record:
    family, _, slug = (lesson["pattern_key"] or "").partition(".")
    written: Record = dict(lesson)
    summary = " ".join([lesson["context"] or "", written.get("description", ""), *written.get("symptoms", [])])
    keywords = [(text, senses(text[:200])) for text in lesson["keywords"][:MAX_KEYWORDS]]
    quoted = [text for role, text in spans if role == "mistake"]
    extensions = [text.rpartition(".")[2] for text in quoted + lesson["keywords"] if "." in text and file_glob(text)]
    fields = {
        KEYWORD: [sense for _, found in keywords for sense in found],
        AREA: [sense for name in [lesson["area"] or "", family, *lesson["tags"][:20]] for sense in name_senses(name)],
        HEADING: senses(f"{lesson['title']} {summary[:1000]} {slug}"),
        CODE: senses(" ".join(quoted)) + [sense for name in extensions for sense in name_senses(name)],
        BODY: senses(" ".join([lesson["body"][:MAX_BODY], *lesson["checklist"]])[:MAX_BODY]),
    }
    if not keywords:  # the tools that a note names stand in for its area
        fields[AREA] += [sense for sense in fields[BODY] if sense[3] == TECHNICAL]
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
        "keywords": [_keyword(text, found) for text, found in keywords if runs(text)],
        "heading": round(sum({sense[1]: rarity(sense) for sense in fields[HEADING]}.values()), 2),
    }


def _keyword(text: str, found: list[Sense]) -> list[object]:
    """Its text, its words in a row, their concepts, and how telling it is."""
    words = keys_of(runs(text[:200]))
    long_chinese = is_han(text[0]) and len(text) > 2
    # A Chinese word that the thesaurus lacks is a rare one; within a text, an unknown pair is mostly no word at all.
    telling = sum(0.7 if is_han(sense[0][0]) and not sense[3] else rarity(sense) for sense in found)
    telling = max(telling, 0.6) + 0.4 if looks_like_code(text) or long_chinese else telling
    return [text, words, sorted({sense[1] for sense in found}), round(min(telling, 1.6), 2)]
