"""What a search asks for."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from scars.language import word_list
from scars.language.plain_words import EVERYDAY, FILLER, PARTICLES
from scars.language.words import terms

# Of a long prompt only both ends count: the request is there, and what was pasted lies between.
HEAD_CHARS = 500
TAIL_CHARS = 300
MAX_FRAGMENTS = 24
FRAGMENT_CHARS = 6


class Query:
    def __init__(self, text: str, now: float) -> None:
        short = len(text) <= HEAD_CHARS + TAIL_CHARS
        self.text = text if short else f"{text[:HEAD_CHARS]} {text[-TAIL_CHARS:]}"
        self.now = now
        found = terms(self.text)
        telling = [term for term in found if term not in FILLER]
        self.terms = list(dict.fromkeys(telling or found[:1]))
        self.pairs = set(pairwise(telling))
        self.asks_when = _asks_when(self.text.lstrip().lower())
        self.may_name_days = short

    @cached_property
    def fragments(self) -> dict[str, str]:
        """For sources that know no stems: each of the most telling terms → what all its inflections begin with."""
        by_worth = sorted(self.terms, key=lambda term: (term in EVERYDAY or not PARTICLES.isdisjoint(term), -len(term)))
        telling = by_worth[:MAX_FRAGMENTS]
        return {term: (term.removesuffix("i") if len(term) > 4 else term)[:FRAGMENT_CHARS] for term in telling}


def _asks_when(text: str) -> bool:
    opens_so = text.startswith(tuple(f"{words} " for words in word_list("search", "opens_when")))
    return opens_so or any(words in text for words in word_list("search", "asks_when"))
