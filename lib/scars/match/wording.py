"""The words of a situation, in the forms in which they are compared with a lesson's."""

from __future__ import annotations

from itertools import pairwise

from scars.language.senses import fragments, key, name_senses, senses
from scars.language.words import is_han, runs
from scars.match.situation import clipped, flattened

MAX_GIST = 1200  # this much of a text is read for its meaning; the rest only for keywords


class Wording:
    def __init__(self, text: str, path: str, names: tuple[str, ...]) -> None:
        self.flat = flattened(text)
        self.senses = {sense for name in names for sense in name_senses(name)}.union(senses(clipped(text, MAX_GIST)))
        self.concepts = {sense[1] for sense in self.senses}
        self.topics: dict[str, float] = {}
        for _, _, topic, weight in sorted(self.senses):
            if topic:
                self.topics[topic] = min(1.0, self.topics.get(topic, 0) + weight * weight)
        words = runs(" ".join([text, *path.split("/")[-4:]]))
        self.fragments = fragments(words)
        self.keys = keys_of(words)
        self.row = f" {' '.join(self.keys)} "

    def terms(self) -> set[str]:
        pairs = (f"={first} {second}" for first, second in pairwise(self.keys))
        return self.concepts.union(pairs, ("=" + word for word in self.fragments))

    def holds(self, keys: list[str]) -> bool:
        """Whether these words stand here in a row; Chinese ones may be part of a longer stretch."""
        if len(keys) == 1 and keys[0] in self.fragments:
            return True
        return " " * (not is_han(keys[0][0])) + " ".join(keys) + " " * (not is_han(keys[-1][0])) in self.row

    def quotes(self, code: str) -> bool:
        """Whether the code stands here, and not as part of a longer name."""
        at = -1
        while (at := self.flat.find(code, at + 1)) >= 0:
            before, after = self.flat[at - 1 : at] or " ", self.flat[at + len(code) : at + len(code) + 1] or " "
            if not any(pair.isascii() and pair.isalnum() for pair in (before + code[0], code[-1] + after)):
                return True
        return False


def keys_of(words: list[str]) -> list[str]:
    return [word if is_han(word[0]) else key(word) for word in words]
