"""When two index terms are nearly the same word."""

from __future__ import annotations

SHARED_START = 5
MIN_TYPO_LENGTH = 5
RELATED_CLOSENESS = 0.6
TYPO_CLOSENESS = 0.8


def closeness(asked: str, held: str, *, unknown: bool) -> float:
    """How much `held` counts for `asked`. Only a term that the memory has never seen is taken for a typo."""
    if asked == held:
        return 1.0
    if unknown and len(asked) >= MIN_TYPO_LENGTH and abs(len(asked) - len(held)) < 2 and _one_slip(asked, held):
        return TYPO_CLOSENESS
    # mentor and mentorship, Datenbank and Datenbankserver
    shared = max(SHARED_START, min(len(asked), len(held)) - 1)
    return RELATED_CLOSENESS if asked[:shared] == held[:shared] else 0.0


def _one_slip(asked: str, held: str) -> bool:
    shared = next((at for at, (a, b) in enumerate(zip(asked, held + " ", strict=False)) if a != b), len(asked))
    a, b = asked[shared:], held[shared:]
    return a[1:] in (b[1:], b) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def early_slips(term: str) -> list[str]:
    """What was meant, if the slip is in the first two letters. Later ones are found by scanning from those two."""
    first, second, rest = term[0], term[1], term[2:]
    changed = [first + letter + tail for letter in "abcdefghijklmnopqrstuvwxyz" for tail in (rest, second + rest)]
    return [second + rest, first + rest, second + first + rest, first + rest[0] + second + rest[1:], *changed]
