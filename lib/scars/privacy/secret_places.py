"""Secrets that are known by where they stand: in a URL, a header, an option, an assignment or a sentence.

A place is (lowercase clues, of which the text must hold one; a pattern whose last group is the value; a judge).
Gaps are bounded and values are taken whole, which keeps the time linear.
"""

from scars.privacy.secrets_in_commands import HEADERS, OPERANDS, OPTIONS, URLS
from scars.privacy.secrets_in_text import ASSIGNMENTS, SENTENCES

PLACES = (*URLS, *HEADERS, *OPTIONS, *OPERANDS, *ASSIGNMENTS, *SENTENCES)


def _by_common_part(clues: set[str]) -> dict[str, set[str]]:
    """One search for "key" rules out dozens of clues. Those that share nothing stand under ""."""
    groups = {}
    for part in ("passw", "pass", "key", "secret", "token", "auth", "pw", "sess", "cred", "log", ""):
        groups[part] = {clue for clue in clues if part in clue}
        clues = clues - groups[part]
    return groups


CLUES = _by_common_part({clue for clues, _, _ in PLACES for clue in clues})
