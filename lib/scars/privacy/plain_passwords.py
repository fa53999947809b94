"""Is a plain word after "password" the password itself, or something that is said about it?

Few texts raise the question, so these lists are loaded only then.
"""

from __future__ import annotations

from scars.language import word_list
from scars.language.plain_words import EVERYDAY, FILLER
from scars.language.words import stem

_KNOWN = EVERYDAY | FILLER | set(map(stem, word_list("secrets", "about_a_password")))
_ENDINGS = word_list("secrets", "remark_endings")


def is_remark(word: str) -> bool:
    """`wrong`, `stored`, `case-insensitive` or `manager`, as opposed to `swordfish`."""
    last = word.lower().rpartition("-")[2]
    participle = last.startswith(("ge", "ver", "ent")) and last.endswith(("t", "en"))  # German
    return word.isupper() or last.endswith(_ENDINGS) or participle or stem(last) in _KNOWN
