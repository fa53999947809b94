"""Two lessons that say the same, or the opposite, and which of them should go."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from scars.notice.opposites import relation
from scars.search.duplicates import candidates, gist_terms, near_duplicates

if TYPE_CHECKING:
    from scars.base.records import Lesson
    from scars.search.semantic.meaning import Meaning


class Pair(NamedTuple):
    reason: str  # contradiction or duplicate
    lesson: Lesson  # the one in question
    other: Lesson
    similarity: float | None


def pairs(by_age: list[Lesson], model: Meaning | None = None) -> Iterator[Pair]:
    """`by_age` has the oldest lesson first. A lesson is compared with only a few others, so this takes linear time."""
    twins = model.twins(by_age) if model else None
    alike = {newer["path"]: (older, likeness) for newer, older, likeness in near_duplicates(by_age, twins)}
    for newer, earlier in zip(by_age, candidates([gist_terms(lesson) for lesson in by_age]), strict=True):
        twin, likeness = alike.get(newer["path"], (None, None))
        others = [by_age[at] for at in earlier if by_age[at] is not twin]
        for older in filter(None, [twin, *others]):
            reason = relation(newer, older)
            if older is twin and reason is None and not _have_other_rules(newer, older):
                reason = "duplicate"
            if reason and newer["id"] != older["id"]:
                yield Pair(reason, *_in_question_first(reason, newer, older), likeness if older is twin else None)
                break


def _have_other_rules(one: Lesson, other: Lesson) -> bool:
    """Two bans may be worded alike and still forbid different things."""
    return bool(one["rule"] and other["rule"] and one["rule"] != other["rule"])


def _in_question_first(reason: str, newer: Lesson, older: Lesson) -> tuple[Lesson, Lesson]:
    """A draft gives way to a confirmed lesson. Else a copy gives way to its original, an opinion to a later one."""
    gives_way = reason == "duplicate"
    if newer["state"] != older["state"]:
        gives_way = newer["state"] == "draft"
    return (newer, older) if gives_way else (older, newer)
