"""Other tools' notes → lesson.recorded events."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scars.base.ids import derive_id, lesson_id
from scars.base.records import Event, Lesson, Record
from scars.lessons.learnings import read_entries
from scars.lessons.reading import parse_lesson
from scars.lessons.writing import render_lesson, set_fields
from scars.markdown.frontmatter import read_front_matter
from scars.markdown.syntax import one_line
from scars.privacy.redact import redact

LOG_NAME = re.compile(r"(^|/)(\.?learnings/|(learnings|errors|feature.requests)[^/]*$)", re.IGNORECASE)
LOG_TITLE = re.compile(r"\W*(learnings|errors|feature requests)( log)?\s*$", re.IGNORECASE | re.MULTILINE)
NOT_LESSONS = ("user", "project", "reference")  # the other kinds of Claude Code's memory files
RESERVED = ("", "readme", "template", "index", "memory")  # files of these names are not read as lessons
COPIED = ("date", "priority", "status", "tags", "pattern_key", "category", "see_also", "recurrence_count")


class Note(NamedTuple):
    event_id: str  # the same on every run
    name: str  # the id that it would like
    folder: str
    markdown: str


def read_notes(text: str, source: str) -> list[Note]:
    """A file of many entries gives a note for each; any other file is one lesson, kept as it is."""
    fields, body, _ = read_front_matter(text)
    entries = [] if fields and not LOG_NAME.search(source) else read_entries(body)
    is_log = not fields and (LOG_NAME.search(source) or LOG_TITLE.match(body))
    if is_log or len(entries) > 1 or any(entry["id"] for entry in entries):
        return list(_entry_notes(entries, source))
    lesson = parse_lesson(text, source)
    if not text.strip() or dict(lesson).get("type") in NOT_LESSONS:
        return []
    return [Note(derive_id("import", source), lesson["id"], "", text)]


def _entry_notes(entries: list[Record], source: str) -> Iterator[Note]:
    seen: Counter[str] = Counter()
    for entry in entries:
        # Not its position or status: those change as the file is kept up.
        identity = derive_id(entry["id"], entry["title"], entry["date"], entry["summary"] or entry["text"])
        seen[identity] += 1
        event_id = derive_id("import", identity, seen[identity])
        kind = _kind(entry, source)
        folder = "feature-requests/" if kind == "FEAT" else "errors/" if kind == "ERR" and not entry["fix"] else ""
        name = entry["id"] or lesson_id(entry["date"] or "00000000", bytes.fromhex(event_id), kind)
        is_sentence = " " in entry["title"] or not entry["title"].isascii()
        title = one_line(redact(entry["title"] if is_sentence else entry["summary"] or entry["text"] or name), 160)
        fields = {key: entry[key] for key in COPIED} | {"id": name, "area": ", ".join(entry["area"])}
        body = f"\n# {title}\n\n{entry['text']}\n"
        yield Note(event_id, name, folder, render_lesson(fields | {"imported_from": source.rpartition("/")[2]}, body))


def _kind(entry: Record, source: str) -> str:
    prefix = (entry["id"] or "").upper().partition("-")[0]
    kind = prefix if prefix in ("LRN", "ERR", "FEAT", "FR") else source.rpartition("/")[2].upper()
    return "FEAT" if kind == "FR" or kind.startswith("FEAT") else "ERR" if kind.startswith("ERR") else "LRN"


def safe_name(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name.replace("..", "."))[:60].strip(".-_")


def _content(lesson: Lesson) -> tuple[object, ...]:
    return lesson["title"], lesson["body"].strip(), *lesson["checklist"], *lesson["keywords"], *lesson["patterns"]


def import_events(
    notes: Iterable[Note], names: Iterable[str], titled: Callable[[str], Iterable[Lesson]], recorded: Iterable[Event]
) -> Iterator[Event]:
    """Leaves out what was imported before or is here already, and renames what would take another's id or file.

    `names` are the ids and file names of the lessons that are here. `titled` gives those with a title, at least once.
    """
    done = {event["id"]: str(event.get("lesson")) for event in recorded}
    here: set[tuple[object, ...]] = set()
    taken = {name.casefold() for name in (*done.values(), *names, *RESERVED)}
    for note in notes:
        lesson = parse_lesson(redact(note.markdown), note.name + ".md")
        here.update(map(_content, titled(lesson["title"])))
        is_known = note.event_id in done or _content(lesson) in here
        here.add(_content(lesson))  # also when it is known, or its twin would come in on the next run
        if is_known:
            continue
        name = safe_name(lesson["id"])
        if name.casefold() in taken:
            name = f"{name or 'lesson'}-{note.event_id[:6]}"
        taken.add(name.casefold())
        done[note.event_id] = name
        yield {
            "id": note.event_id,
            "type": "lesson.recorded",
            "lesson": name,
            "origin": "import",
            "file": f"{note.folder}{name}.md",
            "title": lesson["title"],
            "markdown": redact(note.markdown if name == lesson["id"] else set_fields(note.markdown, {"id": name})),
        } | ({"pattern_key": lesson["pattern_key"]} if lesson["pattern_key"] else {})
