"""Whether a message asks for something: it has the word, and does not negate it."""

from __future__ import annotations

import re

from scars.language.lists import word_list

_PUNCTUATION = r"[.,;:!?](?=\s|$)|[\n，。；：！？]|\s[-–—]+\s"
_ENDINGS = r"(?:e?s|e?n|[a-z]?ing)?"  # pushes, pushen, committing
WORDS_AFTER = 3  # within which a later negation still is about the word: "push das bitte nicht"


def asks_for(words: list[str], message: str) -> bool:
    message = message.lower().replace("’", "'")
    if not any(word.lower() in message for word in words):
        return False
    message = re.sub(_any_of(word_list("asking", "insists")), " ", message)
    clauses = re.split(f"{_PUNCTUATION}|{_any_of(word_list('asking', 'turns'))}", message)
    return any(_asks_in(clause, word.lower()) for clause in clauses for word in words)


def _asks_in(clause: str, word: str) -> bool:
    use = re.search(_any_of((word,), _ENDINGS), clause)
    if not use:
        return False
    before = clause[: use.start()]
    after = " ".join(clause[use.end() :].split()[:WORDS_AFTER])
    if re.search(_any_of(word_list("common", "negations") + word_list("asking", "holds_back")), before):
        return False
    return not re.search(_any_of(word_list("asking", "holds_back_after")), after)


def _any_of(phrases: tuple[str, ...], ending: str = "") -> str:
    """A regex. Chinese has no spaces, so only a Latin letter beside a word makes it part of another."""
    latin = "|".join(re.escape(phrase) for phrase in phrases if phrase[0] < "\u2e80")
    han = [re.escape(phrase) for phrase in phrases if phrase[0] >= "\u2e80"]
    return "|".join([rf"(?<![a-z])(?:{latin}){ending}(?![a-z])", *han] if latin else han)
