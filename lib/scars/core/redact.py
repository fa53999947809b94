"""Replace secrets with a marker, and change nothing else.

The hook runs this, so a pattern is compiled only once a substring test has shown that it may be needed.
"""

from __future__ import annotations

import re

from scars.core.secret_places import PLACES
from scars.core.secret_shapes import PRIVATE_KEY, TOKENS
from scars.core.secret_values import MARK, is_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Judge = Callable[[str, str], bool]  # (what the pattern matched before the value, the value) → is it a secret?

# Removing one secret can lay bare the edge of the next; real text settles in one round.
ROUNDS = 6


def redact(text: str) -> str:
    """The text without its secrets. It keeps its number of lines, and redacting it again changes nothing."""
    for _ in range(ROUNDS):
        text, before = _redact_once(text), text
        if text == before:
            break
    return text


def _redact_once(text: str) -> str:
    if "PRIVATE KEY" in text or "Private-Lines" in text:
        text = _replace(PRIVATE_KEY, text, lambda _, value: True)
    for prefix, rest in TOKENS:
        if prefix in text:
            text = _replace(f"({re.escape(prefix)}{rest})", text, is_token)
    lowered = text.lower()
    for clues, pattern, judge in PLACES:
        for clue in clues:
            if clue in lowered:
                text = _replace(pattern, text, judge)
                break
    return text


def _replace(pattern: str, text: str, judge: Judge) -> str:
    """The secret is the last group that took part in a match."""

    def hide(match: re.Match[str]) -> str:
        start, end = match.span(match.lastindex or 0)
        lead, value = text[match.start() : start], text[start:end]
        if not judge(lead, value):
            return match[0]
        return lead + "".join(map(_hide_line, value.splitlines(keepends=True))) + text[end : match.end()]

    return re.sub(pattern, hide, text)


def _hide_line(line: str) -> str:
    """Indentation and line ends stay, so YAML stays valid and line numbers stay right."""
    content = line.strip()
    return line.replace(content, MARK, 1) if content else line
