"""Words: how text is cut into terms, and the word lists of each language.

Word lists are data: `language/LANGUAGE/TOPIC.txt` holds lines of `name: item, item, ...`.
A name may have several lines, `#` starts a comment line, and a language may lack a topic or a name.
Items are written in lower case, and may be phrases.
"""

from __future__ import annotations

import os
from functools import cache

LANGUAGES = ("en", "de", "zh")


@cache
def word_list(topic: str, name: str, language: str | None = None) -> tuple[str, ...]:
    """The items of one list, in the order written: those of one language, or of all."""
    languages = [language] if language else LANGUAGES
    lines = [line for code in languages for line in _lines(topic, code).get(name, [])]
    if not lines and not any(name in _lines(topic, code) for code in LANGUAGES):
        raise KeyError(f"no word list {name!r} in language/*/{topic}.txt")
    return tuple(filter(None, map(str.strip, ",".join(lines).split(","))))


@cache
def word_lists(topic: str) -> dict[str, tuple[str, ...]]:
    """Every list of a topic, by name."""
    return {name: word_list(topic, name) for code in LANGUAGES for name in _lines(topic, code)}


@cache
def _lines(topic: str, language: str) -> dict[str, list[str]]:
    """By name. They are not split yet, since a hook call needs few of them."""
    path = os.path.join(os.path.dirname(__file__), language, f"{topic}.txt")
    if not os.path.exists(path):
        return {}
    lines: dict[str, list[str]] = {}
    with open(path, encoding="utf-8") as file:
        for line in file:
            if line.strip() and not line.startswith("#"):
                name, _, items = line.partition(":")
                lines.setdefault(name, []).append(items)
    return lines
