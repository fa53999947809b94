"""Lessons that say nearly the same, found in linear time."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from scars.base.records import Lesson
from scars.language.plain_words import FILLER
from scars.language.words import terms

ALIKE = 0.55
RAREST_TERMS = 10
LESSONS_A_TERM = 12
CANDIDATES = 8
MAX_CHARS = 4000


def near_duplicates(
    lessons: Sequence[Lesson], twins: Mapping[int, tuple[int, float]] | None = None
) -> Iterator[tuple[Lesson, Lesson, float]]:
    """Each lesson that repeats an earlier one of the sequence, with the likest of those and how alike they are.

    `twins` adds what a model found: a lesson's place → an earlier one's, and how alike they are.
    """
    word_sets = [gist_terms(lesson) for lesson in lessons]
    first_with_key: dict[str, int] = {}
    for at, earlier in enumerate(candidates(word_sets)):
        scored = [(similarity(word_sets[at], word_sets[other]), -other) for other in earlier]
        # A correction's key is only its command or file, which can be wrong for several reasons.
        key = lessons[at]["pattern_key"] if lessons[at]["origin"] != "correction" else None
        if key and first_with_key.setdefault(key, at) != at:
            scored.append((1.0, -first_with_key[key]))  # the key names the mistake
        if twins and at in twins:
            scored.append((max(ALIKE, twins[at][1]), -twins[at][0]))
        likeness, negated_place = max(scored, default=(0, 0))
        if likeness >= ALIKE:
            yield lessons[at], lessons[-negated_place], round(likeness, 2)


def gist_terms(lesson: Lesson) -> frozenset[str]:
    return frozenset(terms(gist(lesson))) - FILLER


def gist(lesson: Lesson) -> str:
    said = [lesson["title"], *(lesson["checklist"] or [lesson["advice"]])]
    if lesson["origin"] in ("correction", "fix"):  # the wording around the quote is the same in every draft
        said = [check.partition(": ")[2] or check for check in lesson["checklist"]]
    cues = [lesson["exact_command"] or "", lesson["exact_file"] or "", *lesson["keywords"], *lesson["commands"]]
    rule = lesson["rule"]
    if rule:
        said = [lesson["title"], *lesson["checklist"]]
        cues += [*rule.get("commands", []), *rule.get("files", []), *rule.get("tools", [])]
    return " ".join([*said, *cues, *lesson["paths"]])[:MAX_CHARS].strip()


def similarity(one: frozenset[str], other: frozenset[str]) -> float:
    """Dice's coefficient."""
    return 2 * len(one & other) / (len(one) + len(other))


def candidates(word_sets: Sequence[frozenset[str]]) -> Iterator[list[int]]:
    """For each lesson, the few earlier ones that share most of its rarest shared terms."""
    spread = Counter(term for found in word_sets for term in found)
    holders: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=LESSONS_A_TERM))
    for at, found in enumerate(word_sets):
        rarest = sorted((spread[term], term) for term in found if spread[term] > 1)[:RAREST_TERMS]
        votes = Counter(other for _, term in rarest for other in holders[term])
        yield [other for other, _ in votes.most_common(CANDIDATES)]
        for _, term in rarest:
            holders[term].append(at)
