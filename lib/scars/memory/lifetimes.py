"""The entries of a MEMORY.md that carry a P0, P1 or P2 tag, and which of them are past their time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from scars.base.ids import derive_id
from scars.base.records import ExpireTable
from scars.markdown.dates import read_day
from scars.markdown.frontmatter import indent_of
from scars.markdown.syntax import bullet, classified, heading, plain_spacing

TAG = (
    r"\*{0,2}[\[【] ?(?P<level>P[012]) ?(?:[|｜] ?expires? ?[:：=] ?(?P<expire>[^\]】]{1,40}))?[\]】](?!\()\*{0,2}"
    r"(?:[ \t]{0,3}\*{0,2}[\[【](?P<date>[^\]】]{1,40})[\]】](?!\()\*{0,2})?"
)
LEADING_TAG = re.compile(TAG, re.IGNORECASE)
HEADING_TAGS = (
    re.compile(rf"^\W{{0,4}}?{TAG}", re.IGNORECASE),
    re.compile(rf"{TAG}[ #]{{0,8}}$", re.IGNORECASE),
    re.compile(r"[(（](?P<level>P[012])(?: ?[-–—][^)）]{0,20})?[)）]$"),
    re.compile(r"^(?P<level>P[012]) ?[-–—]"),
)
MARKER = re.compile(r"\s*<!--.{0,80}?\b(begin|start|end)\b", re.IGNORECASE)  # ours, or another tool's


@dataclass
class Entry:
    start: int  # index of its first line
    end: int  # index after its last line that is not blank
    unit: str  # "bullet" or "section"
    priority: str
    date: str | None
    expire: str | None
    unreadable: str | None  # what stands where its date should
    inner: list[Entry] = field(default_factory=list)


def text_hash(text: str) -> str:
    """The same whatever the line ends, and whatever blank lines follow."""
    return derive_id(text.replace("\r\n", "\n").rstrip())


def line_kinds(lines: list[str]) -> list[str]:
    """As `classified` has them, with "block" for a marker and for all of our own marked blocks."""
    kinds, opened = [kind for _, kind in classified(lines)], None
    for at, line in enumerate(lines):
        if kinds[at] == "comment" and MARKER.match(line):
            kinds[at] = "block"
        if "<!-- scars:begin" in line:
            opened = at
        elif "<!-- scars:end" in line and opened is not None:
            kinds[opened : at + 1] = ["block"] * (at + 1 - opened)
            opened = None
    return kinds


def depth_of(line: str) -> int:
    return indent_of(plain_spacing(line).expandtabs(4))


def heading_level(lines: list[str], at: int) -> int:
    """Also of a heading that is underlined."""
    level = heading(lines[at])[0]
    if level or at + 1 == len(lines):
        return level
    underline = lines[at + 1].strip()
    if len(underline) < 3 or not lines[at][:1].strip() or bullet(lines[at]) is not None:
        return 0
    if set(underline) == {"="}:
        return 1
    return 2 if set(underline) == {"-"} else 0


def tagged_entries(lines: list[str]) -> list[Entry]:
    """The outermost entries, each with those inside it. A section that holds tagged bullets is only their heading."""
    kinds = line_kinds(lines)
    top: list[Entry] = []
    unclosed: list[tuple[int, Entry]] = []  # a section's depth is its level; bullets lie deeper than any
    filled = 0
    for at, line in enumerate(lines):
        if not line.strip():
            continue
        if kinds[at] == "prose" or kinds[at] == "block" or kinds[at] != kinds[at - 1]:
            depth = _depth(lines, at, kinds[at])
            while unclosed and unclosed[-1][0] >= depth:
                unclosed.pop()[1].end = filled
        entry = _entry(plain_spacing(line), at) if kinds[at] == "prose" else None
        if entry:
            siblings = unclosed[-1][1].inner if unclosed else top
            siblings.append(entry)
            unclosed.append((depth, entry))
        filled = at + 1
    for _, entry in unclosed:
        entry.end = filled
    return _without_mere_headings(top)


def _without_mere_headings(entries: list[Entry]) -> list[Entry]:
    kept = []
    for entry in entries:
        if entry.unit == "section":
            entry.inner = _without_mere_headings(entry.inner)
        is_heading = entry.unit == "section" and any(inner.unit == "bullet" for inner in entry.inner)
        kept += entry.inner if is_heading else [entry]
    return kept


def _depth(lines: list[str], at: int, kind: str) -> int:
    if kind == "block":
        return 0
    level = heading_level(lines, at) if kind == "prose" else 0
    return level or 7 + depth_of(lines[at])


def _entry(line: str, at: int) -> Entry | None:
    title = heading(line)[1]
    if title:
        tag = next(filter(None, (pattern.search(title) for pattern in HEADING_TAGS)), None)
    else:
        tag = LEADING_TAG.match(bullet(line) or "")
    if not tag:
        return None
    entry = Entry(at, at + 1, "section" if title else "bullet", tag["level"].upper(), None, None, None)
    written = tag.groupdict().get("date") or ""
    until = tag.groupdict().get("expire") or ""
    if written.lower().startswith("expire"):
        written, until = "", written.lower().lstrip("expirs:：= ")
    day = read_day(written)
    if written[:1].isdigit() and not day:
        entry.unreadable = written
    if not until:
        entry.date = day
        return entry
    entry.expire = read_day(until)
    if not entry.expire:
        entry.unreadable = until
    return entry


def with_descendants(entries: list[Entry]) -> Iterator[Entry]:
    waiting = entries[::-1]
    while waiting:
        entry = waiting.pop()
        yield entry
        waiting += entry.inner[::-1]


def age(day: str, today: str) -> int:
    return (date.fromisoformat(today) - date.fromisoformat(day)).days


def is_expired(entry: Entry, today: str, limits: ExpireTable) -> bool:
    if entry.priority == "P0":
        return False
    if entry.expire:
        return entry.expire < today
    days = limits["p1_days"] if entry.priority == "P1" else limits["p2_days"]
    return entry.date is not None and age(entry.date, today) > days


def expired_entries(entries: list[Entry], today: str, limits: ExpireTable) -> Iterator[Entry]:
    """An entry goes with all that is under it, so it waits for any child whose own tag says to stay."""
    waiting = entries[::-1]
    while waiting:
        entry = waiting.pop()
        if all(is_expired(each, today, limits) for each in with_descendants([entry])):
            yield entry
        else:
            waiting += entry.inner[::-1]
