"""Finding the items of a word list in a text."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def pattern_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """For text in lower case. `*` lets a phrase's last word go on, and `^` ties a phrase to the text's start."""
    return re.compile("|".join(map(_alternative, phrases)))


def _alternative(phrase: str) -> str:
    words = phrase.strip("^*")
    pattern = re.escape(words).replace("'", "['’]")
    if phrase.startswith("^"):
        pattern = "^" + pattern
    elif _is_spaced(words[0]):
        # The first letter comes before the look back, so that `re` can rule an alternative out by it.
        pattern = rf"{words[0]}(?<!\w.){pattern[1:]}"
    if _is_spaced(words[-1]) and not phrase.endswith("*"):
        pattern += r"\b"
    return pattern


def _is_spaced(character: str) -> bool:
    """Chinese has no spaces between its words."""
    return character.isalpha() and character < "\u2e80"
