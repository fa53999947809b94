"""The entries of a .learnings/ file: LEARNINGS.md, ERRORS.md, FEATURE_REQUESTS.md and their hand-made kin."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from scars.base.records import Record
from scars.lessons.vocabulary import LABELS, PRIORITIES, meaning
from scars.markdown.dates import read_day
from scars.markdown.syntax import bullet, classified, heading, key_of, labelled, parts, plain_spacing

ID = r"[A-Za-z]{1,10}-\d[\w.-]{0,40}"
LEADING_ID = re.compile(rf"\[({ID})\]|((?:LRN|ERR|FEAT|FR)-\d[\w.-]{{0,40}})", re.IGNORECASE)
LEADING_DATE = re.compile(
    r"\W{0,4}(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?\.\d\d?\.\d{4})"
    r"(?:[ T]\d\d?:[\d:.+Z-]+)?\]?(?: ?\((?:UTC|GMT)[^)]*\))?"
)
CATEGORY = re.compile(r"\[([a-z_]+)\]|(correction|insight|knowledge_gap|best_practice)(?=$|\s*[-–—:：])", re.IGNORECASE)
TODO_HEADINGS = ("todo", "todos", "pending", "open", "backlog", "待办", "待处理", "待办事项")
ENTRY_LABELS = {"status", "priority", "summary", "fix", "cause", "error"}
SEPARATORS = " \t-–—:：|"


class Section(NamedTuple):
    level: int
    title: str
    lines: list[tuple[str, str]]  # each with its kind, as `classified` gives them


def read_entries(text: str) -> list[Record]:
    """In file order. Legends, examples in fences or comments, and summaries are not entries."""
    return [entry for entry in _entries(_sections(text)) if "YYYY" not in entry["title"] + (entry["id"] or "")]


def _sections(text: str) -> list[Section]:
    sections = [Section(1, "", [])]
    for line, kind in classified(plain_spacing(text).removeprefix("\ufeff").split("\n")):
        level, title = heading(line.removeprefix("---")) if kind == "prose" else (0, "")
        if level:
            sections.append(Section(level, title, []))
        else:
            sections[-1].lines.append((line, kind))
    return sections


def _entries(sections: list[Section]) -> Iterator[Record]:
    at, group = 0, Section(0, "", [])  # the date or to-do heading whose items are being read
    while at < len(sections):
        section, end = sections[at], at + 1
        while end < len(sections) and _belongs(sections[end], section):
            end += 1
        below = sections[at + 1 : end]
        group = group if section.level > group.level else Section(0, "", [])
        if _is_group(section, below):
            group, at = section, at + 1
        elif group.level or _is_entry(section, below):
            yield _entry(section.title, _text(section, below), _split_title(group.title)[1])
            at = end
        else:
            yield from _table_rows(section)
            at += 1


def _belongs(later: Section, section: Section) -> bool:
    is_field = later.level == section.level > 2 and key_of(later.title) in (*LABELS, "details", "metadata", "context")
    return (later.level > section.level or is_field) and not LEADING_ID.match(later.title)


def _labels(section: Section) -> set[str]:
    names = (key_of(pair[0]) for line, kind in section.lines if kind == "prose" and (pair := labelled(line)))
    return {LABELS.get(name, name) for name in names}


def _is_group(section: Section, below: list[Section]) -> bool:
    entry_id, day, title = _split_title(section.title)
    heads_items = (day and not title and not entry_id) or key_of(section.title) in TODO_HEADINGS
    return bool(heads_items and below and not _labels(section) and key_of(below[0].title) not in LABELS)


def _is_entry(section: Section, below: list[Section]) -> bool:
    entry_id, day, title = _split_title(section.title)
    if entry_id or section.level == 1:
        return bool(entry_id)
    if day:
        return bool(title or _text(section, below))
    return bool(ENTRY_LABELS & (_labels(section) | {LABELS.get(key_of(each.title)) for each in below}))


def _text(section: Section, below: list[Section]) -> str:
    lines = [line for line, _ in section.lines]
    for each in below:
        lines += [f"{'#' * each.level} {each.title}", *(line for line, _ in each.lines)]
    return "\n".join(lines).strip().removesuffix("\n---").strip()


def _split_title(title: str) -> tuple[str | None, str | None, str]:
    """A heading's id, its day and the rest."""
    entry_id = day = None
    if found := LEADING_ID.match(title):
        entry_id, title = found[1] or found[2], title[found.end() :]
    if found := LEADING_DATE.match(title):
        day, title = read_day(found[1]), title[found.end() :]
    return entry_id, day, title.strip(SEPARATORS)


def _fields(text: str) -> dict[str, str]:
    """The first value of each label wins: a later Status belongs to a note further down."""
    fields: dict[str, str] = {}
    for name, content in parts(text):
        fields.setdefault(LABELS.get(name, name), content)
    for line, kind in classified(text.split("\n")):
        label, colon, value = (bullet(line) or "").replace("：", ":", 1).partition(":")
        if kind == "prose" and colon and value.strip("* "):
            fields.setdefault(LABELS.get(key_of(label), key_of(label)), value.strip("* "))
    return fields


def _entry(title: str, text: str, inherited_day: str | None) -> Record:
    entry_id, day, title = _split_title(title)
    fields = _fields(text)
    line = {name: value.partition("\n")[0].strip() for name, value in fields.items()}
    entry_id = entry_id or line.get("id")
    category = CATEGORY.match(title)
    if category and title[category.end() :].strip(SEPARATORS):
        title = title[category.end() :].strip(SEPARATORS)
    count = re.match(r"\d{1,9}", line.get("recurrencecount", ""))
    return {
        "id": entry_id,
        "title": title,
        "date": read_day(line.get("date", "")) or day or inherited_day or read_day((entry_id or "").partition("-")[2]),
        "category": (category[1] or category[2]).lower() if category else line.get("category"),
        "priority": meaning(PRIORITIES, line.get("priority")),
        "status": line.get("status"),
        "area": _split(line.get("area"), r"\|"),
        "summary": fields.get("summary") or title,
        "fix": fields.get("fix") or fields.get("resolution"),
        "tags": _split(line.get("tags"), "[,，、]"),
        "see_also": _split(line.get("seealso"), "[,，、]"),
        "pattern_key": line.get("patternkey"),
        "recurrence_count": int(count[0]) if count else None,
        "text": text,
    }


def _split(value: str | None, separator: str) -> list[str]:
    return [part.strip(" `") for part in re.split(separator, value or "") if part.strip(" `")]


def _table_rows(section: Section) -> Iterator[Record]:
    header: list[str] = []
    for line, kind in section.lines:
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().strip("|"))]
        if kind != "prose" or not line.lstrip().startswith("|"):
            header = []
        elif not header:
            header = cells
        elif len(cells) > 1 and re.fullmatch(ID, cells[0]):
            text = "\n".join(f"**{name}**: {cell}" for name, cell in zip(header[1:], cells[1:], strict=False))
            described = next((cell for cell in cells[1:] if not read_day(cell)), "")
            yield _entry(f"[{cells[0]}] {_fields(text).get('summary', described)}", text, None)
