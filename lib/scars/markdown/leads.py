"""The words above a line, without which it would say something else: "Do NOT do any of these:"."""

from __future__ import annotations

import re
from functools import cache

from scars.language import word_list
from scars.language.phrases import pattern_of
from scars.markdown.syntax import shortened

# Depths. A heading's is its level, and an item's grows with its indentation.
PARAGRAPH, ITEM = 7, 8
LEAD_CHARS = 90
ALL_LEADS_CHARS = 160
LABEL_WORDS = 8
SENTENCE_END = r"(?<=[.!?]) (?=[A-ZÄÖÜ])|(?<=[。！？])"


@cache
def _reversals() -> re.Pattern[str]:
    return pattern_of([*word_list("common", "negations"), *word_list("notes", "reversals")])


def reversal_at(text: str) -> int | None:
    """Where the text first says that something is not so, or not wanted."""
    found = _reversals().search(text.lower())
    return found.start() if found else None


def is_lead_in(text: str) -> bool:
    return text.rstrip("*_ ").endswith((":", "：")) or (text.startswith("**") and text.endswith("**"))


def lead_of(depth: int, text: str) -> str:
    """What the lines under this heading, paragraph or item must begin with, if anything."""
    sentences = [part for part in re.split(SENTENCE_END, text[-2000:]) if part.strip()]
    if not sentences:
        return ""
    if depth >= ITEM:
        reversing = [sentence for sentence in sentences if reversal_at(sentence) is not None]
        if reversing and not is_lead_in(text):
            return clause(reversing[-1])
        if len(text.split()) <= LABEL_WORDS:
            return clause(text)
    if is_lead_in(text) or reversal_at(sentences[-1]) is not None:
        return clause(sentences[-1])
    return ""


def clause(sentence: str) -> str:
    """Short, and with its negation."""
    sentence = " ".join(sentence.replace("**", "").split()).rstrip(":：.。 ")
    turn = reversal_at(sentence) or 0
    if len(sentence) > LEAD_CHARS and turn > LEAD_CHARS // 2:
        sentence = "…" + sentence[turn - LEAD_CHARS // 3 :]
    return shortened(sentence, LEAD_CHARS)


def joined(leads: list[str]) -> str:
    """The leads as a prefix. Where they are too many, those that reverse nothing go first, outermost first."""
    kept = [lead for lead in leads if lead]
    for lead in sorted(kept, key=lambda lead: reversal_at(lead) is not None):
        if sum(len(each) + 2 for each in kept) > ALL_LEADS_CHARS:
            kept.remove(lead)
    return "".join(f"{lead}: " for lead in kept)
