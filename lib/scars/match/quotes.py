"""The code that a lesson quotes, told apart: what went wrong, and what to do instead."""

from __future__ import annotations

import re
from functools import cache

from scars.language import word_list
from scars.lessons.vocabulary import ADVISING, WARNING
from scars.markdown.syntax import classified

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Lesson
    from scars.lessons.sections import Section
    from scars.match.records import Thing

MAX_QUOTES = 24
MAX_SAMPLE_LINES = 3  # a longer block of code is an illustration

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s|[。；！？\n]")
_QUOTE = re.compile(r"`([^`\n]{1,200})`")
_FLAG = re.compile(r"(?<!\S)--[a-z][\w-]+")
_ORDERS = word_list("matching", "orders")
_JOINS = word_list("matching", "joins")
_PLACE = "\0"  # stands for a quote while its sentence is read


@cache
def phrases(name: str) -> re.Pattern[str]:
    """Finds any phrase of a list in language/*/matching.txt, in lower-case text."""
    items = list(word_list("matching", name))
    if name == "forbids":
        negations = word_list("common", "negations") + word_list("common", "replaces")
        items += [word for word in negations if word not in word_list("matching", "lacks")]
    spaced = "|".join(re.escape(item) for item in items if item < "\u3400")
    unspaced = [re.escape(item) for item in items if item >= "\u3400"]
    return re.compile("|".join([rf"\b(?:{spaced})\b", *unspaced]))


def quoted_code(lesson: Lesson, sections: list[Section], brevity: float) -> list[Thing]:
    """`brevity` is the weight of a quote that the lesson only tells of, and neither has in its title nor forbids."""
    weights: dict[tuple[str, str], float] = {}
    for text, stance in _passages(lesson, sections):
        for code, before, sentence in _quotes_in(text):
            role = _role(before, sentence, stance)
            is_firm = stance == "title" or role == "forbidden"
            key = ("remedy" if role == "remedy" else "mistake", code)
            weights[key] = max(weights.get(key, 0), 1.0 if is_firm else brevity)
    found: list[Thing] = []
    for (role, code), weight in sorted(weights.items(), key=lambda pair: -pair[1]):
        # A write-up tells of the check that failed, and then recommends that very check.
        if not (role == "mistake" and weight < 1 and ("remedy", code) in weights):
            found.append({"role": role, "text": code, "weight": weight})
    return found[:MAX_QUOTES]


def recommended(text: str) -> list[str]:
    """Each clause of a check or a title, up to where it begins to forbid or to wait for something."""
    sentences = _SENTENCE_END.split(text[:500].lower())
    clauses = [clause for sentence in sentences for clause in sentence.replace("，", ",").split(",")]
    return [phrases("precedes").split(phrases("forbids").split(clause)[0])[0] for clause in clauses]


def _passages(lesson: Lesson, sections: list[Section]) -> Iterator[tuple[str, str]]:
    """Each part of the lesson with its stance: title, story, warning or advice. A plain note ends with advice."""
    yield lesson["title"], "title"
    yield (lesson["context"] or "")[:1000], "title"
    for section in sections:
        text = "\n".join(_fences_as_quotes(section.lines)) if "```" in section.text else section.text
        if section.role in ADVISING:
            yield text, "advice"
        elif section.role in WARNING:
            yield text, "warning" if section.role == "ban" else "story"
        elif section.label or len(sections) > 1:
            yield text, "story"
        else:
            story, _, advice = text.rpartition("\n\n" if "\n\n" in text else "\n")
            yield story, "story"
            yield advice, "advice" if story else "story"
    yield "\n".join(lesson["checklist"][:20]), "advice"


def _quotes_in(text: str) -> Iterator[tuple[str, str, str]]:
    """Each piece of code or bare flag, with the text before it in its sentence, and the whole sentence."""
    if "`" not in text and "--" not in text:
        return
    text = text.replace(_PLACE, "")
    quotes = iter(_QUOTE.findall(text))
    # They are lifted out first, so that a full stop in one ends no sentence.
    for sentence in _SENTENCE_END.split(_QUOTE.sub(_PLACE, text).lower()):
        pieces = sentence.split(_PLACE)
        for place in range(1, len(pieces)):
            if code := next(quotes).strip():
                yield code, " ".join(pieces[:place])[-60:], sentence[:500]
        for flag in _FLAG.finditer(sentence):
            yield flag[0], sentence[: flag.start()][-60:], sentence[:500]


def _role(before: str, sentence: str, stance: str) -> str:
    """One of remedy, mistake, and forbidden: a mistake that the lesson says not to make."""
    clause = before.replace("，", ",").rpartition(",")[2][-40:]
    if phrases("lacks").search(clause[-12:]):
        return "remedy"
    # In a story, "not" tells what happened. Only advice forbids.
    if stance == "warning" or (stance != "story" and phrases("forbids").search(clause[-20:])):
        return "forbidden"
    if phrases("forbids").search(clause) or phrases("precedes").search(clause):
        return "mistake"
    if _is_order(clause):
        return "remedy"
    if stance != "advice":
        return "remedy" if phrases("advises").search(clause) else "mistake"
    if phrases("likewise").search(sentence) and "instead" not in sentence:
        return "mistake"
    # "`pip install` leaves the lock file stale" tells what the command does; it does not recommend it.
    after = sentence.partition(_PLACE)[2].split()
    is_subject = not before.strip("-* ") and len(after) > 2 and after[0].endswith("s")
    return "mistake" if is_subject and not phrases("advises").search(sentence) else "remedy"


def _is_order(clause: str) -> bool:
    """As before either quote in "After a change, run `make lint` and `make check`"."""
    words = [word for word in clause.strip("-* ").split() if word not in _JOINS]
    return len(words) == 1 and words[0] in _ORDERS


def _fences_as_quotes(lines: list[str]) -> Iterator[str]:
    sample: list[str] = []
    for line, kind in classified([*lines, ""]):
        if kind == "code":
            if line.strip() and not line.lstrip().startswith(("```", "#")):
                sample.append(line.strip())
            continue
        if len(sample) <= MAX_SAMPLE_LINES:
            yield from (f"`{code.removeprefix('$ ')}`" for code in sample)
        sample = []
        yield line
