"""Word lists are data: `language/LANGUAGE/TOPIC.txt` holds lines of `name: item, item, ...`.

A name may have several lines, `#` starts a comment line, and a language may lack a topic or a name.
Items are written in lower case, and may be phrases.
"""

from __future__ import annotations

import os

LANGUAGES = ("en", "de", "zh")

_topics: dict[tuple[str, str], dict[str, list[str]]] = {}
_lists: dict[tuple[str, str, str | None], tuple[str, ...]] = {}


def word_list(topic: str, name: str, language: str | None = None) -> tuple[str, ...]:
    """The items of one list, in the order written: those of one language, or of all."""
    if (topic, name, language) not in _lists:
        _lists[topic, name, language] = _joined(topic, name, language)
    return _lists[topic, name, language]


def _joined(topic: str, name: str, language: str | None) -> tuple[str, ...]:
    lists = word_lists(topic, language)
    if name not in lists and (language is None or name not in word_lists(topic)):
        raise KeyError(f"no word list {name!r} in language/*/{topic}.txt")
    return tuple(lists.get(name, ()))


def word_lists(topic: str, language: str | None = None) -> dict[str, list[str]]:
    """Every list of a topic, by name."""
    merged: dict[str, list[str]] = {}
    for code in [language] if language else LANGUAGES:
        if (code, topic) not in _topics:
            _topics[code, topic] = _read(os.path.join(os.path.dirname(__file__), code, f"{topic}.txt"))
        for name, items in _topics[code, topic].items():
            merged.setdefault(name, []).extend(items)
    return merged


def _read(path: str) -> dict[str, list[str]]:
    if not os.path.exists(path):
        return {}
    lists: dict[str, list[str]] = {}
    with open(path, encoding="utf-8") as file:
        for line in file:
            if line.strip() and not line.startswith("#"):
                name, _, items = line.partition(":")
                lists.setdefault(name, []).extend(item.strip() for item in items.split(",") if item.strip())
    return lists
