"""What the user only passes on, such as a reviewer's comment or a text to translate, is no rule of theirs."""

from __future__ import annotations

import re

from scars.language import listed

MAX_LEAD_IN_CHARS = 60
MAX_LABEL_WORDS = 2
_OPENS_A_QUOTATION = r""":(?=\s|$)|：|["“„「][^"“”」]{12,}["“”」]"""


def without_reported(words: str) -> str:
    """After a colon, the rest of the line goes; if the colon ends its line, all that follows does."""
    kept = []
    for line in words.split("\n"):
        own = _own_part(line)
        kept.append(own)
        if own != line and line.endswith((":", "：")):
            break
    return "\n".join(kept)


def _own_part(line: str) -> str:
    for found in re.finditer(_OPENS_A_QUOTATION, line):
        before = line[: found.start()]
        if _reports(re.split(r"[.!?]\s|[。！？]", before)[-1][-MAX_LEAD_IN_CHARS:]):
            return before if len(found[0]) == 1 else before.rstrip() + _own_part(line[found.end() :])
    return line


def _reports(lead_in: str) -> bool:
    """ "I said" and "CLAUDE.md says" report the user's own rules."""
    text = listed.searchable(lead_in)
    if len(text.split()) <= MAX_LABEL_WORDS and listed.after_opening(text, "reported", "labels") is not None:
        return True
    is_their_own = listed.has(text, "reported", "own") or listed.has(text, "durable", "memories")
    return listed.has(text, "reported", "leads_in") and not is_their_own
