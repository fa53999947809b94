"""A failed call whose output shows an error that a lesson names. That needs no weighing."""

from __future__ import annotations

from scars.base.plain_text import clipped
from scars.language.words import terms
from scars.match.situation import MAX_TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.match.records import Profile


def error_words(text: str) -> str:
    """An error message without what differs from one run to the next: numbers and punctuation."""
    words = terms(clipped(text, MAX_TEXT))
    return " ".join([word for word in words if not word.isdigit()] or words)


def error_term(word: str) -> str:
    return f"!error {word}"


def known_error(output_words: str, profile: Profile) -> str | None:
    for text, words in profile["errors"]:
        if f" {words} " in f" {output_words} ":
            return text
    return None
