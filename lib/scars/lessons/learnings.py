"""One entry of a file of many lessons, such as .learnings/LEARNINGS.md or tasks/lessons.md: its title and fields."""

from __future__ import annotations

import re
from typing import NamedTuple

from scars.lessons.outline import SEPARATORS, split_title
from scars.lessons.sections import Section, sections_of
from scars.lessons.splitting import Piece
from scars.lessons.vocabulary import ADVISING, field_of, is_short, priority_of
from scars.markdown.dates import read_day
from scars.markdown.syntax import bullet, checkbox, classified, one_line

_CATEGORY = re.compile(
    r"\[([a-z_]+)\]|(correction|insight|knowledge_gap|best_practice)(?=$|\s*[-–—:：])", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s(?=[A-Z])|(?<=[。！？])")
MAX_TITLE = 160


class Entry(NamedTuple):
    id: str | None
    title: str  # the words of its heading, which may be a mere category or none
    headline: str  # what to call the lesson
    date: str | None
    category: str | None
    priority: str | None
    status: str | None
    area: list[str]
    summary: str
    fix: str | None
    tags: list[str]
    see_also: list[str]
    pattern_key: str | None
    recurrence_count: int | None
    text: str


def read_entry(piece: Piece) -> Entry:
    entry_id, day, title = split_title(piece.heading)
    sections = [section for section in sections_of(piece.text) if section.text]
    fields = _fields(sections, piece.text)
    line = {name: value.partition("\n")[0].strip() for name, value in fields.items()}
    entry_id = entry_id or line.get("id")
    category = _CATEGORY.match(title)
    if category and title[category.end() :].strip(SEPARATORS):
        title = title[category.end() :].strip(SEPARATORS)
    count = re.match(r"\d{1,9}", line.get("recurrencecount", ""))
    day_in_id = read_day((entry_id or "").partition("-")[2])
    headline = _headline(title, fields.get("summary"), sections) or title or entry_id or "Untitled"
    is_item = piece.topic and not piece.heading and not any(section.label for section in sections[:1])
    return Entry(
        id=entry_id,
        title=title,
        headline=f"{piece.topic}: {headline}" if piece.topic else headline,
        date=read_day(line.get("date", "")) or day or piece.day or day_in_id or split_title(piece.text[:40]).day,
        category=(category[1] or category[2]).lower() if category else line.get("category"),
        priority=priority_of(line.get("priority")),
        status=line.get("status"),
        area=_split(line.get("area"), r"\|"),
        summary=fields.get("summary") or title,
        fix=_fix(sections),
        tags=_split(line.get("tags"), "[,，、]"),
        see_also=_split(line.get("seealso"), "[,，、]"),
        pattern_key=line.get("patternkey"),
        recurrence_count=int(count[0]) if count else None,
        text=f"{piece.topic}: {piece.text}" if is_item else piece.text,  # its advice must not lose a "Never" either
    )


def _fields(sections: list[Section], text: str) -> dict[str, str]:
    """The first value of each label wins: a later Status belongs to a note further down."""
    fields: dict[str, str] = {}
    for section in sections:
        fields.setdefault(section.name, section.text)
    for line, kind in classified(text.split("\n")):
        label, colon, value = (bullet(line) or "").replace("：", ":", 1).partition(":")
        if kind == "prose" and colon and value.strip("* "):
            fields.setdefault(field_of(label), value.strip("* "))
    return fields


def _fix(sections: list[Section]) -> str | None:
    """Under a name that says so, or else in a closing sentence under a name that is in none of our lists."""
    for section in sections:
        if section.role in ADVISING:
            return section.text
    narrative = [section for section in sections if section.label and section.role in ("", "story")]
    if (
        len(narrative) > 1
        and not narrative[-1].role
        and not is_short(narrative[-1].text)
        and not narrative[-1].text.startswith("`")
    ):
        return narrative[-1].text
    return None


def _headline(title: str, summary: str | None, sections: list[Section]) -> str:
    """The heading if it is a phrase, else the summary, else the first sentence of the rule or of the story."""
    if " " in title or not title.isascii():
        return title
    if summary:
        return summary
    if title and title.isalpha() and title[0].isupper() and not _CATEGORY.match(title):
        return title  # a topic such as "Spooler"
    for role in ("rule", "story", "", "fix", "prevention"):
        for section in sections:
            lines = [line for line, kind in classified(section.lines) if kind == "prose" and line.strip()]
            if section.role == role and lines:
                return _first_sentence(lines[0])
    return ""


def _first_sentence(line: str) -> str:
    text = checkbox(bullet(line) or line)[1].replace("**", "").strip("> ")
    return one_line(_SENTENCE_END.split(split_title(text).words or text)[0], 4 * MAX_TITLE)


def _split(value: str | None, separator: str) -> list[str]:
    return [part.strip(" `") for part in re.split(separator, value or "") if part.strip(" `")]
