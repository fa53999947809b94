"""Replace secrets with a marker, and change nothing else.

The hook runs this, so a pattern is compiled only once a substring test has shown that it may be needed.
"""

from __future__ import annotations

import re

from scars.privacy import MARK
from scars.privacy.secret_places import CLUES, PLACES
from scars.privacy.secret_shapes import PRIVATE_KEY, TOKENS
from scars.privacy.secret_values import QUOTES, is_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Judge = Callable[[str, str, str], bool]

# Removing one secret can lay bare the edge of the next; real text settles in one round.
ROUNDS = 6
BLOCK = 2000


def redact(text: str) -> str:
    """The text without its secrets. It keeps its number of lines, and redacting it again changes nothing."""
    for _ in range(ROUNDS):
        before = text
        if "PRIVATE KEY" in text or "Private-Lines" in text:
            text = _replace(PRIVATE_KEY, text, lambda *_: True)
        text = "".join(map(_redact_block, _blocks(text)))
        if text == before:
            break
    return text


def _blocks(text: str) -> Iterator[str]:
    """One clue in a long log should not send every pattern over all of it. Continued lines stay together."""
    start = 0
    while len(text) > start + BLOCK and (cut := re.compile(r"\n(?<!\\\n)(?=\S)").search(text, start + BLOCK)):
        yield text[start : cut.end()]
        start = cut.end()
    yield text[start:]


def _redact_block(text: str) -> str:
    for prefix, rest in TOKENS:
        if prefix in text:
            text = _replace(f"({re.escape(prefix)}{rest})", text, is_token)
    lowered = text.lower()
    found = {clue for part, clues in CLUES.items() if part in lowered for clue in clues if clue in lowered}
    for clues, pattern, judge in PLACES if found else ():
        if not found.isdisjoint(clues):
            text = _replace(pattern, text, judge)
    return text


def _replace(pattern: str, text: str, judge: Judge) -> str:
    """The secret is the last group that took part in a match."""

    def hide(match: re.Match[str]) -> str:
        start, end = match.span(match.lastindex or 0)
        lead, value = text[match.start() : start], text[start:end]
        if not lead.endswith(QUOTES):
            value = _without_punctuation(value)
        if not value or not judge(lead, value, text[start + len(value) : start + len(value) + 2]):
            return match[0]
        hidden = "".join(map(_hide_line, value.splitlines(keepends=True)))
        return lead + hidden + text[start + len(value) : match.end()]

    return re.sub(pattern, hide, text)


def _without_punctuation(value: str) -> str:
    """What ends the sentence or closes the bracket around an unquoted value is not part of it."""
    return value.rstrip(".:?*" + "".join(pair[1] for pair in ("()", "[]", "{}") if pair[0] not in value))


def _hide_line(line: str) -> str:
    """Indentation and line ends stay, so YAML stays valid and line numbers stay right."""
    content = line.strip()
    return line.replace(content, MARK, 1) if content else line
