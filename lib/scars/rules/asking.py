"""Whether a message asks for something: it has the word, and does not negate it."""

from __future__ import annotations

import re

from scars.language import word_list

_PUNCTUATION = r"[.,;:!?](?=\s|$)|[\n，。；：！？]|\s[-–—]+\s"
_ENDINGS = r"(?:e?s|e?n|[a-z]?ing)?"  # pushes, pushen, committing
WORDS_AFTER = 3  # within which a later negation still is about the word: "push das bitte nicht"


def asks_for(words: list[str], message: str) -> bool:
    message = message.lower().replace("’", "'")
    if not any(word.lower() in message for word in words):
        return False
    message = re.sub(_any_of(word_list("asking", "insists")), " ", message)
    clauses = re.split(f"{_PUNCTUATION}|{_any_of(word_list('asking', 'turns'))}", message)
    return any(_is_asked_last(word.lower(), clauses) for word in words)


def _is_asked_last(word: str, clauses: list[str]) -> bool:
    """The last use decides: "write a commit message, but don't commit"."""
    for clause in reversed(clauses):
        uses = list(re.finditer(_any_of((word,), _ENDINGS), clause))
        if uses:
            return not _is_negated(clause[: uses[-1].start()], clause[uses[-1].end() :])
    return False


def _is_negated(before: str, after: str) -> bool:
    if re.search(_any_of(word_list("common", "negations") + word_list("asking", "holds_back")), before):
        return True
    return bool(re.search(_any_of(word_list("asking", "holds_back_after")), " ".join(after.split()[:WORDS_AFTER])))


def _any_of(phrases: tuple[str, ...], ending: str = "") -> str:
    """A regex. Chinese has no spaces, so only a Latin letter beside a word makes it part of another."""
    latin = "|".join(re.escape(phrase) for phrase in phrases if phrase[0] < "\u2e80")
    han = [re.escape(phrase) for phrase in phrases if phrase[0] >= "\u2e80"]
    return "|".join([rf"(?<![a-z])(?:{latin}){ending}(?![a-z])", *han] if latin else han)
