"""Other tools' notes → lesson.recorded events."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scars.base.events import present
from scars.base.ids import derive_id, lesson_id
from scars.base.records import Event, Lesson, Record
from scars.lessons.learnings import MAX_TITLE, Entry, read_entry
from scars.lessons.reading import parse_lesson
from scars.lessons.splitting import Split, split
from scars.lessons.writing import render_lesson, set_fields
from scars.markdown.frontmatter import read_front_matter
from scars.markdown.syntax import key_of, one_line
from scars.privacy.redact import redact

OTHER_MEMORIES = ("user", "project", "reference")  # Claude Code's types besides `feedback`
RESERVED = ("", "readme", "template", "index", "memory")  # files of these names are not read as lessons
COPIED = ("date", "priority", "status", "tags", "pattern_key", "category", "see_also", "recurrence_count")


class Note(NamedTuple):
    event_id: str  # the same on every run
    name: str  # the id that it would like
    folder: str
    markdown: str
    origin: str = "import"
    part_of: str = ""  # for an entry, the event id that its file has when it is imported as one lesson


class Reading(NamedTuple):
    """What one file gave."""

    notes: list[Note]
    skipped: str = ""  # why it gave nothing
    remarks: tuple[str, ...] = ()  # whatever else the user should hear about it


def read_notes(text: str, source: str, is_in_use: bool = False) -> Reading:
    """A file of many entries gives a note for each; any other file is one lesson, kept as it is.

    The entries of a file that `is_in_use` as a lesson already take its place.
    """
    if not text.strip("\ufeff \t\r\n"):
        return Reading([], "it is empty")
    written: Record = dict(parse_lesson(text, source))
    fields, body, _ = read_front_matter(text)
    kind = written.get("type", "").lower()
    if kind in OTHER_MEMORIES and {"name", "description"} <= set(map(key_of, fields)):
        return Reading([], f"it is a memory of the type {kind}, and only feedback is a lesson")
    several = split(body, source, has_front_matter=bool(fields))
    if several is None:
        return Reading([Note(derive_id("import", source), written["id"], "", text)])
    return _entry_reading(several, source, written["id"] if is_in_use else None)


def _entry_reading(several: Split, source: str, replaced: str | None) -> Reading:
    left_out = ", ".join(dict.fromkeys(several.left_out))
    if not several.pieces:
        return Reading([], f"it has no entries, only {left_out}" if left_out else "it has no entries")
    notes = list(_entry_notes(map(read_entry, several.pieces), source))
    if replaced:
        notes = [note._replace(markdown=set_fields(note.markdown, {"supersedes": [replaced]})) for note in notes]
    return Reading(notes, remarks=(f"left out what is in no entry: {left_out}",) if left_out else ())


def _entry_notes(entries: Iterable[Entry], source: str) -> Iterator[Note]:
    seen: Counter[str] = Counter()
    for entry in entries:
        # Not its position or status: those change as the file is kept up.
        identity = derive_id(entry.id, entry.title, entry.date, entry.summary or entry.text)
        seen[identity] += 1
        event_id = derive_id("import", identity, seen[identity])
        kind = _kind(entry, source)
        name = entry.id or lesson_id(entry.date or "00000000", bytes.fromhex(event_id), kind)
        fields = {key: getattr(entry, key) for key in COPIED}
        fields |= {"id": name, "area": ", ".join(entry.area), "imported_from": source.rpartition("/")[2]}
        body = f"\n# {one_line(redact(entry.headline), MAX_TITLE)}\n\n{entry.text}\n"
        whole = derive_id("import", source)
        yield Note(event_id, name, _folder(kind, entry), render_lesson(fields, body), part_of=whole)


def _kind(entry: Entry, source: str) -> str:
    """LRN, ERR or FEAT: by the entry's id, else by the file's name."""
    prefix = (entry.id or "").upper().partition("-")[0]
    name = prefix if prefix in ("LRN", "ERR", "FEAT", "FR") else source.rpartition("/")[2].upper()
    if name == "FR" or name.startswith("FEAT"):
        return "FEAT"
    return "ERR" if name.startswith("ERR") else "LRN"


def _folder(kind: str, entry: Entry) -> str:
    """A wish, or an error that nobody has solved, is a capture and no lesson."""
    if kind == "FEAT":
        return "feature-requests/"
    return "errors/" if kind == "ERR" and not entry.fix else ""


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
        changes: dict[str, object] = {} if name == lesson["id"] else {"id": name}
        if note.part_of in done:  # the file once came in as one lesson
            changes["supersedes"] = [done[note.part_of]]
        yield {
            "id": note.event_id,
            "type": "lesson.recorded",
            "lesson": name,
            "origin": note.origin,
            "file": f"{note.folder}{name}.md",
            "title": lesson["title"],
            "markdown": redact(set_fields(note.markdown, changes)),
        } | present(pattern_key=lesson["pattern_key"] or "")
