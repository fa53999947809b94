"""What is past its time → memory.archived events. They point at the text; only the archive holds it."""

from __future__ import annotations

from collections.abc import Iterator

from scars.base.ids import derive_id
from scars.base.records import Event, ExpireTable, Lesson
from scars.markdown.syntax import heading, one_line
from scars.memory.excerpts import TOP, copies, landmarks, lines_of
from scars.memory.lifetimes import age, expired_entries, tagged_entries, text_hash, with_descendants
from scars.privacy.redact import redact

# In the memory folder.
ARCHIVE = "archive"
DRAFTS = "lessons/drafts"
CAPTURES = ("lessons/errors", "lessons/feature-requests")


def expire_entries(text: str, source: str, today: str, limits: ExpireTable, folder: str) -> Iterator[Event]:
    lines = lines_of(text)
    names = [TOP, *landmarks(lines)]
    headings = _headings_above(lines)
    known = {e.start: (checksum, copy) for checksum, same in copies(lines).items() for copy, e in enumerate(same)}
    # Bottom first, so that taking one of two equal entries leaves the other its number.
    for entry in reversed(list(expired_entries(tagged_entries(lines), today, limits))):
        checksum, copy = known[entry.start]
        event_id = derive_id("archived", source, checksum, copy)
        above = entry.start
        while above and not lines[above - 1].strip():
            above -= 1
        yield {
            "id": event_id,
            "type": "memory.archived",
            "kind": "entry",
            "source": source,
            "archive": f"{folder}/{ARCHIVE}/MEMORY-{entry.date or entry.expire}-{event_id[:8]}.md",
            "title": opening_title(lines[entry.start]),
            "checksum": checksum,
            "copy": copy,
            "line": entry.start + 1,
            "opening": text_hash(lines[entry.start]),
            "after": [names[above], names[headings[entry.start]]],
            "gap": entry.start - above,
            "last": names[entry.end],
        }


def _headings_above(lines: list[str]) -> list[int]:
    """For each line, the number of the nearest heading line above it, or 0."""
    numbers = [0]
    for number, line in enumerate(lines, 1):
        numbers.append(number if heading(line)[0] else numbers[-1])
    return numbers


def opening_title(line: str) -> str:
    readable = line[:4000].encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return one_line(redact(readable.strip().lstrip("-*+# ")), 100)


def is_stale_draft(lesson: Lesson, repeats: list[str], today: str, limits: ExpireTable) -> bool:
    """Its mistake coming again keeps it young. Firing does not: one on a busy file would fire for ever."""
    day = lesson["date"] or lesson["first_seen"] or lesson["last_seen"]
    return bool(day and age(max([day, *repeats])[:10], today) > limits["draft_days"])


def holds_p0(text: str) -> bool:
    return any(entry.priority == "P0" for entry in with_descendants(tagged_entries(lines_of(text))))


def expire_file(kind: str, source: str, text: str, title: str, taken: set[str], folder: str) -> Event:
    """For a draft, a capture or a daily log, which moves whole. `taken` holds the archive's paths, in lower case."""
    checksum = text_hash(text)
    event_id = derive_id("archived", source, checksum)
    archive = f"{folder}/{ARCHIVE}/" + source.removeprefix(f"{folder}/").removeprefix("lessons/")
    return {
        "id": event_id,
        "type": "memory.archived",
        "kind": kind,
        "source": source,
        "archive": f"{archive[:-3]}-{event_id[:8]}.md" if archive.lower() in taken else archive,
        "title": title,
        "checksum": checksum,
    }
