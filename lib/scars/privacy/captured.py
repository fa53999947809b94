"""A stricter redaction for prompts and commands that we store unasked.

`redact` must know a secret by its shape or place, because it also runs over what people wrote on purpose. What we only
overheard can lose a harmless word at no cost, so here every word goes that could be a key or a password.
"""

from __future__ import annotations

import re
from itertools import pairwise

from scars.privacy import MARK
from scars.privacy.redact import redact

WORD = r"[A-Za-z0-9][A-Za-z0-9!#$%^&*+~]{7,}+"
# A letter and a digit run together somewhere. Most text has no such word, and is passed over at once.
MIXED = r"[A-Za-z][!#$%^&*+~]?\d|\d[A-Za-z]"
NAMES_A_SECRET = r"(?i)secret|passw|\bpwd?\b|token|credential|vault|secure|\bkeys?\b|log ?in|\bauth|kennwort|密[码钥]"
# A word, a number that says its size or version, then more words: Float32Array, base64url, Auth0Provider.
NAME_WITH_A_NUMBER = r"[A-Za-z]++(?:\d|8|16|32|64|128|256|512)(?:[A-Za-z][a-z]{2,}+)*+"
# A UUID or a licence key. Each of its groups is too short to be taken for a key by itself.
IN_GROUPS = r"(?<![\w/-])(?:[0-9a-f]{4,12}+(?:-[0-9a-f]{4,12}+){3,}+|[0-9A-Z]{4,12}+(?:-[0-9A-Z]{4,12}+){3,}+)"
NEAR_CHARS = 40
LONGEST_COMMIT = 12
SHORTEST_KEY = 16


def redact_captured(text: str) -> str:
    """It keeps the number of lines, and redacting again changes nothing."""
    text = redact(text)
    if not re.search(MIXED, text):
        return text
    beside_a_secret = bool(re.search(NAMES_A_SECRET, text))

    def hide(match: re.Match[str]) -> str:
        word = match[0].rstrip("*")
        return MARK + match[0][len(word) :] if _could_be_secret(word, beside_a_secret) else match[0]

    def hide_groups(match: re.Match[str]) -> str:
        is_named = re.search(NAMES_A_SECRET, text[max(0, match.start() - NEAR_CHARS) : match.start()])
        return MARK if is_named and re.search(MIXED, match[0]) else match[0]

    return re.sub(WORD, hide, re.sub(IN_GROUPS, hide_groups, text) if beside_a_secret else text)


def _could_be_secret(word: str, beside_a_secret: bool) -> bool:
    if not re.search(MIXED, word) or re.fullmatch(NAME_WITH_A_NUMBER, word):
        return False
    if re.fullmatch("[0-9a-f]+", word):  # a short commit or a part of a UUID names something; a long one may be a key
        return len(word) > LONGEST_COMMIT
    if beside_a_secret:
        return True
    if len(word) >= SHORTEST_KEY and _changes_of_kind(word) > 2:
        return True
    digits = sum(map(str.isdecimal, word))
    if digits > 2 and sum(map(str.islower, word)) > 4:
        return True
    has_both_cases = not word.islower() and not word.isupper()
    return has_both_cases and (digits > 1 or not word.isalnum())


def _changes_of_kind(word: str) -> int:
    """How often a digit follows a letter, or a letter a digit."""
    return sum(first.isdecimal() != second.isdecimal() for first, second in pairwise(word))
