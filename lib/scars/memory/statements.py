"""What a daily log says, line by line: decisions, corrections, open tasks and the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from scars.language import word_list
from scars.language.phrases import pattern_of
from scars.markdown.leads import PARAGRAPH, SENTENCE_END, clause, is_lead_in, joined, lead_of, reversal_at
from scars.markdown.syntax import checkbox
from scars.memory.outline import blocks

DECISIONS = "Decisions"
CORRECTIONS = "Corrections"
TASKS = "Open tasks"
ALSO = "Also"
DONE = "done"
CUE_LISTS = {CORRECTIONS: "corrections", TASKS: "tasks", DECISIONS: "decisions"}
JOURNALLED = re.compile(r"(?:\d\d?:\d\d[ :–-]{1,3})?(?:(Asked|Corrected|Changed|Failed|Concluded): )?")
SAYS_NO = re.compile(r"(?:no|nein)[,.!] ")
TICKS = ("✅", "✔", "☑", "~~")


class Statement(NamedTuple):
    kind: str
    text: str
    stated: bool  # a box, a label or a heading says what it is, not only a word in it
    lead: str = ""  # the words above it that it needs


class _Parent(NamedTuple):
    depth: int
    kind: str | None  # of the lines under it
    lead: str


def statements(log: str) -> Iterator[Statement]:
    parents: list[_Parent] = []
    for depth, text in blocks(log):
        while parents and parents[-1].depth >= depth:
            parents.pop()
        inherited = parents[-1].kind if parents else None
        lead = joined([parent.lead for parent in parents])
        if _only_introduces(depth, text):
            parents.append(_introduction(depth, text, inherited))
            continue
        yield from (statement._replace(lead=lead) for statement in _sorted(text, inherited))
        ticked, words = checkbox(text)
        below = inherited if depth >= PARAGRAPH else None
        if ticked:
            below = DONE
        parents.append(_Parent(depth, below, lead_of(depth, words)))


def _only_introduces(depth: int, text: str) -> bool:
    if depth >= PARAGRAPH:
        return is_lead_in(text) and checkbox(text)[0] is None
    return bool(_named(text)) or not _cued(text)


def _introduction(depth: int, text: str, inherited: str | None) -> _Parent:
    """A label such as "Decisions" gives its kind to the lines below. Any other gives them its words too."""
    named = _named(text) if depth > 1 else None
    if named and reversal_at(text) is None:
        return _Parent(depth, named, "")
    if depth >= PARAGRAPH:
        return _Parent(depth, named or inherited or _cued(text), lead_of(depth, text))
    # Under "Decisions", a heading in any language may be what turns the lines below into their opposite.
    return _Parent(depth, named, lead_of(depth, text) or (clause(text) if inherited else ""))


def _sorted(line: str, inherited: str | None) -> Iterator[Statement]:
    ticked, text = checkbox(line)
    prefix = JOURNALLED.match(text)
    role, text = (prefix[1], text[prefix.end() :]) if prefix else (None, text)
    if ticked is not None:
        yield Statement(DONE if ticked else TASKS, text, True)
    elif role in ("Changed", "Failed") or len(text) < 4 or _says_nothing(text):
        return
    elif _is_finished_task(text, inherited):
        yield Statement(DONE, text, True)
    elif role == "Corrected":
        yield Statement(CORRECTIONS, text, True)
    elif kind := _labelled(text) or inherited:
        if kind != TASKS or not _denies_a_task(text):
            yield Statement(kind, text, True)
    elif _cued(text):
        yield from _cued_sentences(text, role)
    elif role != "Asked":
        yield Statement(ALSO, text, role == "Concluded")


def _cued_sentences(text: str, role: str | None) -> Iterator[Statement]:
    for sentence in re.split(SENTENCE_END, text):
        kind = _cued(sentence)
        if not kind or sentence.endswith(("?", "？")):
            continue
        # A request is no open task: the turn that follows it deals with it.
        if kind != TASKS or (role != "Asked" and not _denies_a_task(sentence)):
            yield Statement(kind, sentence, False)


@cache
def _cues(kind: str) -> re.Pattern[str]:
    return pattern_of(word_list("notes", CUE_LISTS[kind]))


def _cued(text: str) -> str | None:
    lowered = text.lower()
    if SAYS_NO.match(lowered):
        return CORRECTIONS
    return next((kind for kind in CUE_LISTS if _cues(kind).search(lowered)), None)


def _named(label: str) -> str | None:
    """The kind that a short label such as `**Key decisions**` or `📌 待办` names."""
    name = " ".join(re.findall(r"[^\W\d]+(?:-\w+)?", label[:80]))
    is_short = name.count(" ") < 3 and len(name.encode()) <= 30
    return _cued(name + ":") if is_short else None


def _labelled(text: str) -> str | None:
    label, *rest = re.split("[:：]", text[:40], maxsplit=1)
    return _named(label) if rest else None


def _says_nothing(text: str) -> bool:
    """As in "None", or "Blockers: none"."""
    value = re.split("[:：]", text)[-1]
    return value.lower().strip("*_().。! ") in word_list("notes", "nothing")


def _denies_a_task(text: str) -> bool:
    """As in "no new action items", "no longer blocked" or "nothing open"."""
    lowered = text.lower().lstrip("*_( ")
    cue = _cues(TASKS).search(lowered)
    if not cue:
        return bool(_opens_with_nothing().match(lowered))
    return reversal_at(re.split("[,;:，；：]", lowered[: cue.start()])[-1]) is not None


@cache
def _opens_with_nothing() -> re.Pattern[str]:
    return pattern_of(word_list("notes", "nothing"))


def _is_finished_task(text: str, inherited: str | None) -> bool:
    is_marked = text.lower().startswith((*TICKS, *word_list("notes", "done")))
    return is_marked and inherited in (None, TASKS) and _cued(text) in (None, TASKS)
