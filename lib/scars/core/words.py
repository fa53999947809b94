"""Text → index terms, for English, German and Chinese alike."""

from __future__ import annotations

import re

import Stemmer

_TOKEN = re.compile(r"[^\W_]+")
_stem = Stemmer.Stemmer("english").stemWord


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff"


def terms(text: str) -> list[str]:
    """Stems in order of appearance; Chinese, which has no spaces, as overlapping pairs of characters."""
    from itertools import groupby

    found = []
    for token in _TOKEN.findall(text.casefold()):
        for han, characters in groupby(token, is_han):
            run = "".join(characters)
            found += [run[i : i + 2] for i in range(max(1, len(run) - 1))] if han else [_stem(run)]
    return found
