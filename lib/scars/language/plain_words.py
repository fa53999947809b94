"""Words that say little about a subject, as `terms` spells them. A small memory is too small to show that itself."""

from __future__ import annotations

from scars.language import word_list

FILLER = frozenset(word_list("plain", "filler"))
EVERYDAY = frozenset(word_list("plain", "everyday"))
# A pair of characters with one of these in it is most often cut across two words.
PARTICLES = frozenset(word_list("plain", "particles"))
