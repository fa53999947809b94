"""How much a shared word says. It comes from fixed lists, so a score never depends on the other lessons."""

from __future__ import annotations

from functools import lru_cache

from scars.language import word_list
from scars.language.senses import EVERYDAY, key
from scars.language.words import is_han

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.language.senses import Sense

_WEIGHTS = dict.fromkeys(map(key, word_list("rarity", "empty")), 0.1)
_WEIGHTS |= dict.fromkeys(map(key, word_list("rarity", "everyday")), EVERYDAY)


@lru_cache(maxsize=50_000)
def rarity(sense: Sense) -> float:
    """From 0.1, for a word of any sentence, to 1 for the name of a tool."""
    word = sense[0]
    if sense[3]:
        return sense[3]
    if word.isdigit():
        return 0.5 if len(word) > 2 else 0.1
    return _WEIGHTS.get(word) or (0.4 if is_han(word[0]) or len(word) < 3 else 0.8)
