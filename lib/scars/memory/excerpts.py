"""Taking entries out of a MEMORY.md, and putting them back where they were."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from io import StringIO

from scars.base.ids import fingerprint
from scars.base.records import Event
from scars.markdown.frontmatter import BOM
from scars.markdown.syntax import heading, line_end
from scars.memory.lifetimes import (
    Entry,
    depth_of,
    heading_level,
    line_kinds,
    tagged_entries,
    text_hash,
    with_descendants,
)

TOP = "top"


def lines_of(text: str) -> list[str]:
    return StringIO(text.removeprefix(BOM), newline="").readlines()


def copies(lines: list[str]) -> dict[str, list[Entry]]:
    """The tagged entries, by the hash of their text."""
    found = defaultdict(list)
    for entry in with_descendants(tagged_entries(lines)):
        found[text_hash("".join(lines[entry.start : entry.end]))].append(entry)
    return found


def landmarks(lines: list[str]) -> list[str]:
    """A name for each line that gives no text away and holds while other lines come and go."""
    names, section = [], ""
    for line in lines:
        section = line.strip() if heading(line)[0] else section
        names.append(fingerprint(section, line.strip()))
    return names


def without(text: str, events: list[Event]) -> tuple[str, dict[str, str]]:
    """The text without the entries that the events name, and what was taken out, by archive path."""
    lines = lines_of(text)
    found, taken = copies(lines), {}
    named = []
    for event in events:
        same = found.get(event["checksum"], [])
        if event["copy"] < len(same):
            named.append((same[event["copy"]], event["archive"]))
    gone = 0  # the index after what was last taken
    kept: list[str] = []
    for entry, archive in sorted(named, key=lambda pair: pair[0].start):
        if entry.start < gone:
            continue
        kept += lines[gone : entry.start]
        gone = entry.end
        # Blank lines go along only where they would pile up.
        while gone < len(lines) and not lines[gone].strip() and not (kept and kept[-1].strip()):
            gone += 1
        taken[archive] = "".join(lines[entry.start : gone])
    return BOM * text.startswith(BOM) + "".join(kept + lines[gone:]), taken


@dataclass
class _Line:
    """A link in a chain, so that each of many entries goes back in without the file being read again."""

    text: str
    section: str
    number: int  # in the file as it was read; a restored line shares that of the line above it
    enclosed: bool = False  # the place after it lies within a fence, a comment or a marked block
    divides: bool = False  # it is a heading or a marker
    next: _Line | None = None


def with_entries(text: str, entries: list[tuple[str, Event]]) -> str:
    """The text with each entry after the first of its event's landmarks that is there, else at the end."""
    top = last = _Line("", "", 0)
    named = defaultdict(list, {TOP: [top]})

    def insert(lines: list[str], above: _Line, step: int) -> None:
        kinds = line_kinds([each for line in lines for each in (line, "\n")])
        for at, line in enumerate(lines):
            divides = kinds[2 * at] == "block" or (kinds[2 * at] == "prose" and heading_level(lines, at) > 0)
            section = line.strip() if heading(line)[0] else above.section
            above.next = _Line(line, section, above.number + step, kinds[2 * at + 1] != "prose", divides, above.next)
            above = above.next
            named[fingerprint(section, line.strip())].append(above)

    insert(lines_of(text), top, 1)
    added, previous_end = 0, 0
    for entry, event in entries:
        while last.next:
            last = last.next
        marks = next((named[name] for name in event["after"] if named[name]), [last])
        landmark = event["line"] - event["gap"] - 1
        # Blank lines that came back with the entry just above lie below the landmark, so they did not move it.
        expected = landmark - added
        if landmark < previous_end < event["line"]:
            expected += previous_end - landmark
        nearest = min(reversed(marks), key=lambda line: abs(line.number - expected))
        insert(lines_of(entry), _place(nearest, entry, event["gap"]), 0)
        added += len(lines_of(entry))
        previous_end = event["line"] + len(lines_of(entry)) - 1
    mark = BOM if text.startswith(BOM) else ""
    return mark + _joined(top.next, line_end(text))


def _joined(line: _Line | None, end: str) -> str:
    """A line that was the last may lack its line end."""
    parts = []
    while line:
        parts.append(line.text)
        if line.next and not line.text.endswith(("\n", "\r")):
            parts.append(end)
        line = line.next
    return "".join(parts)


def _place(above: _Line, entry: str, gap: int) -> _Line:
    """Never in the middle of something, nor where it would adopt lines that were written since."""
    is_section, line = heading(entry)[0], above
    while line.next:
        enclosed, line = line.enclosed, line.next
        if line.text.strip():
            if not enclosed and (line.divides if is_section else depth_of(line.text) <= depth_of(entry)):
                break
            above = line
    while gap and above.next and not above.next.text.strip():
        above, gap = above.next, gap - 1
    return above
