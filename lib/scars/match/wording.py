"""The words of a situation, in the forms in which they are compared with a lesson's."""

from __future__ import annotations

import re
from itertools import pairwise

from scars.base.plain_text import clipped, flattened
from scars.language.senses import fragments, has_humps, key, name_senses, senses
from scars.language.words import is_han, runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.language.senses import Sense

MAX_GIST = 1200  # this much of a text is read for its meaning; the rest only for keywords
_IDENTIFIER = r"\b(?:[A-Za-z][a-z\d]{1,20}[A-Z][a-z]|[A-Za-z\d]{2,20}_[A-Za-z])\w{1,60}"


class Wording:
    def __init__(self, text: str, path: str, names: tuple[str, ...]) -> None:
        self.flat = flattened(text)
        gist = clipped(text, MAX_GIST)
        self.senses = set(senses(gist) + identifier_senses(gist))
        for name in names:
            self.senses.update(name_senses(name))
        self.concepts = {sense[1] for sense in self.senses}
        self.topics: dict[str, float] = {}
        for _, _, topic, weight in sorted(self.senses):
            if topic:
                self.topics[topic] = min(1.0, self.topics.get(topic, 0) + weight * weight)
        words = runs(" ".join([text, *path.split("/")[-4:]]))
        self.fragments = fragments(words)
        self.stems = stems_of(words)
        self.row = f" {' '.join(self.stems)} "

    def terms(self) -> set[str]:
        found = self.concepts | {phrase_term([word]) for word in self.fragments}
        return found | {phrase_term(list(pair)) for pair in pairwise(self.stems)}

    def holds(self, stems: list[str]) -> bool:
        """Whether these words stand here in a row; Chinese ones may be part of a longer stretch."""
        if len(stems) == 1 and stems[0] in self.fragments:
            return True
        before = "" if is_han(stems[0][0]) else " "
        after = "" if is_han(stems[-1][0]) else " "
        return before + " ".join(stems) + after in self.row

    def quotes(self, code: str) -> bool:
        """Whether the code stands here, and not as part of a longer name."""
        at = self.flat.find(code)
        while at >= 0:
            end = at + len(code)
            if not _joins(self.flat[at - 1 : at], code[0]) and not _joins(code[-1], self.flat[end : end + 1]):
                return True
            at = self.flat.find(code, at + 1)
        return False


def identifiers(text: str) -> list[str]:
    """Names such as `reviewThreads` and `file_pointer`."""
    return re.findall(_IDENTIFIER, text) if "_" in text or has_humps(text) else []


def identifier_senses(text: str) -> list[Sense]:
    """Each name as one word, beside its parts. So `CodeRabbit` also meets `coderabbit`."""
    return [sense for name in identifiers(text) for sense in name_senses(name.replace("_", "").lower())]


def _joins(first: str, second: str) -> bool:
    pair = first + second
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def stems_of(words: list[str]) -> list[str]:
    return [word if is_han(word[0]) else key(word) for word in words]


def phrase_term(stems: list[str]) -> str:
    """Where the index files a keyword or a piece of code."""
    return "=" + " ".join(stems[:2])
