"""A short message → the chores that it asks for: tests, docs, a changelog entry, the checks, a review, or another."""

from __future__ import annotations

import re
from functools import cache

from scars.language import word_list, word_lists
from scars.language.plain_words import EVERYDAY, FILLER
from scars.language.words import is_han, runs, stem, terms

# A clause gets the first that fits: "fix the failing tests" is about the checks, and asks for no new test.
# The number is the longest clause that counts: checks are talked about far more often than they are asked for.
CHORES = {"checks": 10, "changelog": 16, "tests": 12, "docs": 14, "review": 12}
MAX_CLAUSES = 4
MAX_OTHER_WORDS = 8
MAX_LISTED_WORDS = 5
_FAILED_CHECK = re.compile(
    r"\.\w{1,4}:\d+:\d+: \S|error TS\d+|^\W*FAIL(ED)?\b|^\s+\d+:\d+ +(error|warning) ", re.MULTILINE
)
_PASTED_NAME = re.compile(r"\S*/\S*\.\w+\S*")  # a path: tests/new_cart.py asks for no new test


def clauses(words: str) -> list[str]:
    """Those of the opening. What a long message goes on to say is a task, and no follow-up."""
    parts = _clause_end().split(words[:400])
    return [part.strip() for part in parts if part.strip()][:MAX_CLAUSES]


@cache
def _clause_end() -> re.Pattern[str]:
    joins = "|".join(word if is_han(word[0]) else rf"\b{word}\b" for word in word_list("habits", "joins"))
    return re.compile(rf"[.!?;:,](?:\s|$)|[\n。！？；：，]| - |{joins}", re.IGNORECASE)


def chore_in(clause: str) -> str | None:
    request = _request(clause)
    said = _stems(_PASTED_NAME.sub(" name ", request))
    if _is_negated(clause) or _starts(request, "wondering"):
        return None
    for chore, most_words in CHORES.items():
        if len(said.split()) > most_words:
            continue
        if not _has(said, chore) or _has(said, f"{chore}_unless"):
            continue
        if _is_asked_by_name(chore, request) or _has(said, f"{chore}_asked") or _starts(request, f"{chore}_ordered"):
            return chore
    return None


def _is_asked_by_name(chore: str, request: str) -> bool:
    """A bare "tests?" says enough, and so does a list such as "lint/build"."""
    if chore == "checks":
        return len(runs(request)) <= MAX_LISTED_WORDS and len(named_checks(request)) > 1
    return chore in ("changelog", "tests") and _stems(request) in _items("habits", chore) and request != "test"


def pastes_a_failed_check(message: str) -> bool:
    """The line of a compiler, linter or test runner. A stack trace is not one: no check need have shown that."""
    return _FAILED_CHECK.search(message[:2000]) is not None


def other_request(clause: str) -> str | None:
    """A terse order that is none of the known chores, such as "recompile the paper", without its "please"."""
    request = _request(clause)
    said = _stems(request)
    if len(runs(request)) > MAX_OTHER_WORDS or _is_negated(clause) or _has(said, "outward"):
        return None
    return request if _starts(request, "finishing") and subject(request) else None


def subject(request: str) -> set[str]:
    """The words by which two orders are the same one. Empty for one as vague as "update it"."""
    words = set(terms(request)) - FILLER
    return words if words - EVERYDAY else set()


def named_checks(clause: str) -> list[str]:
    """The words by which a clause names checks, as stems: lint, build."""
    said = _stems(clause)
    return [item.strip() for item in _items("habits", "checks") if item in said]


def _request(clause: str) -> str:
    return _openers().sub("", clause.casefold().replace("’", "'")).strip()


@cache
def _openers() -> re.Pattern[str]:
    openers = "|".join(word if is_han(word[0]) else rf"{word}\b" for word in word_list("habits", "openers"))
    return re.compile(rf"^(?:(?:{openers})\s*)+")


def _is_negated(clause: str) -> bool:
    """ "No need for tests" asks for none. "The tests don't pass" does ask for something."""
    said = _stems(clause.replace("要不要", ""))
    is_failure = any(words in said for words in (" not pass", " t pass", "不过", "不通过"))
    return not is_failure and _has(said, "negations", "common")


def _stems(text: str) -> str:
    """Words between spaces, so that `in` finds whole words and phrases."""
    return f" {' '.join(map(stem, runs(text)))} "


def _has(said: str, name: str, topic: str = "habits") -> bool:
    return any(map(said.__contains__, _items(topic, name)))


def _starts(request: str, name: str) -> bool:
    """With the very word: "running" opens a report, and "run" an order."""
    opening = " ".join(runs(request[:40])) + " "
    return opening.startswith(_openings(name))


@cache
def _openings(name: str) -> tuple[str, ...]:
    return tuple(item if is_han(item[0]) else f"{item} " for item in word_lists("habits").get(name, ()))


@cache
def _items(topic: str, name: str) -> list[str]:
    items = word_lists(topic).get(name, ())
    return [item if is_han(item[0]) else _stems(item) for item in items]
