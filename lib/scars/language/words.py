"""Text → index terms, for English, German and Chinese alike."""

from __future__ import annotations

import re
from itertools import groupby

import Stemmer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TOKEN = re.compile(r"[^\W_]+")
_STEMMER = Stemmer.Stemmer("english", 0)  # its cache is slower than stemming once there are many words
stem: Callable[[str], str] = _STEMMER.stemWord


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff"


def runs(text: str) -> list[str]:
    """Words in lower case; a stretch of Chinese counts as one."""
    tokens: list[str] = _TOKEN.findall(text.casefold())
    if text.isascii():
        return tokens
    return [run for token in tokens for run in ([token] if token.isascii() else _by_script(token))]


def _by_script(token: str) -> list[str]:
    return ["".join(characters) for _, characters in groupby(token, is_han)]


def terms(text: str) -> list[str]:
    """Stems in order of appearance; Chinese, which has no spaces, as overlapping pairs of characters."""
    if text.isascii():
        return list(_STEMMER.stemWords(runs(text)))
    found = []
    for run in runs(text):
        found += [run[i : i + 2] for i in range(max(1, len(run) - 1))] if is_han(run[0]) else [stem(run)]
    return found
