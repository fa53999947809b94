"""The code that a lesson quotes, told apart: what went wrong, and what to do instead."""

from __future__ import annotations

import re

from scars.lessons.sections import sections_of
from scars.lessons.vocabulary import ADVISING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Lesson

MAX_BODY = 6000
MAX_SPANS = 24

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s|[。；！？\n]")
_SPAN = re.compile(r"`([^`\n]{1,200})`")
_FORBIDS = re.compile(
    r"\b(never|not|no|avoid|don't|instead of|rather than|leave out|nie|nicht|kein\w*|statt)\b|不要|别|禁止|而不是"
)
_LACKS = re.compile(r"\b(without|forgot|ohne)\b|没加|忘了")
_ADVISES = re.compile(r"\b(use|prefer|always|nutze|verwende|immer)\b|改用|应该|一律|请用|要用")
_LIKEWISE = re.compile(
    r"\b(also|too|same|just as|no better|as well|auch|ebenso|genauso)\b|也一样|都算|同样|同理|包括|也是"
)


def quoted_code(lesson: Lesson) -> list[tuple[str, str]]:
    """Each code span with its role, "mistake" or "remedy"."""
    found: dict[tuple[str, str], None] = {}
    for text, advises in _passages(lesson):
        text = "\n".join(_fences_as_spans(text)) if "```" in text else text
        if "`" not in text and "--" not in text:
            continue
        # Spans are lifted out first, so that a full stop in one ends no sentence.
        text = text.replace("\0", "")
        spans = iter(_SPAN.findall(text))
        for sentence in _SENTENCE_END.split(_SPAN.sub("\0", text)):
            sentence = sentence.lower()
            for before in sentence.split("\0")[:-1]:
                found[_role(before, sentence, advises), next(spans).strip()] = None
            for flag in re.finditer(r"(?<!\S)--[a-z][\w-]+", sentence):
                found[_role(sentence[: flag.start()], sentence, advises), flag[0]] = None
    return [pair for pair in found if pair[1]][:MAX_SPANS]


def advised_text(lesson: Lesson, spans: list[tuple[str, str]]) -> str:
    """What the lesson recommends. A checklist often names commands without backticks."""
    clauses = (clause for item in lesson["checklist"][:20] for clause in item[:200].lower().split(","))
    allowed = [_FORBIDS.split(clause)[0].partition("before ")[0] for clause in clauses]
    return plain_words(allowed + [text for role, text in spans if role == "remedy"])


def advising_clauses(text: str) -> list[tuple[str, str]]:
    """Each clause up to where it begins to forbid or to wait for something, and what it forbids."""
    clauses = (
        part for whole in _SENTENCE_END.split(text[:500].lower()) for part in whole.replace("，", ",").split(",")
    )
    return [
        (advice.partition("before ")[0], " ".join(filter(None, rest))) for advice, *rest in map(_FORBIDS.split, clauses)
    ]


def plain_words(texts: list[str]) -> str:
    """With a space at each end, so that `in` finds whole words."""
    return f" {' '.join(re.findall(r'[a-z0-9:-]+', ' '.join(texts).lower()))} "


def _role(before: str, sentence: str, advises: bool) -> str:
    clause = before.replace("，", ",").rpartition(",")[2][-40:]
    if _LACKS.search(clause[-12:]):
        return "remedy"
    if (
        _FORBIDS.search(clause)
        or "before" in clause
        or (advises and _LIKEWISE.search(sentence) and "instead" not in sentence)
    ):
        return "mistake"
    return "remedy" if advises or _ADVISES.search(clause) else "mistake"


def _passages(lesson: Lesson) -> Iterator[tuple[str, bool]]:
    """Each part of the lesson, and whether it gives advice. In a plain note, the last paragraph does."""
    yield lesson["title"], False
    yield (lesson["context"] or "")[:MAX_BODY], False
    sections = [(each.role, each.text) for each in sections_of(lesson["body"][:MAX_BODY]) if each.text]
    for name, text in sections:
        if name or len(sections) > 1:
            yield text, name in ADVISING
        else:
            story, _, advice = text.rpartition("\n\n" if "\n\n" in text else "\n")
            yield story, False
            yield advice, bool(story)
    yield "\n".join(lesson["checklist"])[:MAX_BODY], True


def _fences_as_spans(text: str) -> Iterator[str]:
    fenced = False
    for line in text.split("\n"):
        if line.lstrip().startswith("```"):
            fenced = not fenced
        else:
            yield f"`{line.strip().removeprefix('$ ')}`" if fenced and line.strip() else line
