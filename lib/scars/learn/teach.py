"""What a person or an agent tells the memory outright: a new lesson, an outcome, a verdict on a lesson."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple

from scars.base import ScarsError, cast
from scars.base.clock import local_day
from scars.base.events import present
from scars.base.ids import derive_id, lesson_id
from scars.index.index import open_index
from scars.index.indexing import MAX_LESSON_BYTES
from scars.index.lookup import lessons_where
from scars.language.words import terms
from scars.learn.authoring.replacing import replaced_by
from scars.learn.drafts import recorded
from scars.lessons.reading import parse_lesson
from scars.log.history import open_history
from scars.privacy.redact import redact

if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, LessonFields, Record
    from scars.workspace.workspace import Workspace


# What tells one lesson from another. Stored keys were made from these, in this order.
IDENTITY = (
    *("action_type", "area", "checklist", "commands", "context"),
    *("keywords", "paths", "pattern_key", "priority", "title"),
)
LISTS = ("checklist", "commands", "keywords", "paths")


class Taught(NamedTuple):
    events: list[Event]  # the first names the lesson
    remarks: list[str]  # for its author


def storable(given: LessonFields | Record) -> LessonFields:
    """Redacted field by field: once it is quoted as YAML, a secret is harder to see."""
    fields = cast("LessonFields", {name: _redacted(value) for name, value in given.items()})  # each keeps its type
    for name in ("must_match", "must_not_match"):
        if name in fields:  # with its secret gone, an example proves nothing
            fields[name] = [example for example in given[name] if example in fields[name]]
    return fields


def _redacted(value: Any) -> Any:
    if isinstance(value, list):
        return [_redacted(item) for item in value]
    return redact(value) if isinstance(value, str) else value


def new_lesson(ws: Workspace, given: Record, body: str, session: str | None = None) -> Taught:
    """The lesson, and the end of each one that it replaces. The same lesson again only strengthens the first."""
    fields: LessonFields = {"priority": "medium", **storable(given)}
    fields["title"] = " ".join(fields["title"].split())
    if not fields["title"]:
        raise ScarsError("a lesson needs a title")
    db = open_index(ws)
    key = fields.get("pattern_key") or _key(fields, body)
    for twin in lessons_where(db, "pattern_key = ?", key):
        if twin["state"] == "confirmed" and twin["id"] not in fields.get("supersedes", ()):
            remark = f"{twin['id']} is this lesson already, so no second was written; `scars edit` changes it"
            return Taught([{"type": "lesson.repeated", "lesson": twin["id"], "missed": False}], [remark])
    today = local_day(ws.now())
    name = lesson_id(today, os.urandom(4))
    fields |= {"id": name, "date": today, "status": "active", "pattern_key": key}
    story = f"\n{redact(body).strip()}\n" if body.strip() else ""
    markdown = recorded(fields, story, f"{name}.md")["markdown"]
    if len(markdown.encode()) > MAX_LESSON_BYTES:
        raise ScarsError(f"a lesson may take {MAX_LESSON_BYTES >> 20} MB at most; shorten it")
    named = fields.get("supersedes", [])
    others = [other for other in lessons_where(db) if other["id"] not in named]
    replacement = replaced_by(parse_lesson(markdown, f"{name}.md"), others, ws.root)
    # Named in the new file too: a personal lesson's own file is not ours to change from here.
    fields["supersedes"] = named + [old["id"] for old in replacement.opposites]
    events = [recorded(fields, story, f"{name}.md") | present(session=session or "")]
    for old in replacement.opposites:
        events.append(verdict(ws, old, "superseded", name) | present(session=session or ""))
    events += [verdict(ws, old, "superseded", name) for old in replacement.absorbed]
    return Taught(events, replacement.remarks)


def _key(fields: LessonFields, body: str) -> str:
    wording = [_wording(fields.get(name, [] if name in LISTS else None)) for name in IDENTITY]
    if "rule" in fields:
        return "words:" + derive_id(wording, body, fields["rule"])
    return "words:" + derive_id(wording, body)


def _wording(value: object) -> list[str]:
    """The order of a list's items does not count. That of words does: "tabs, not spaces"."""
    items = value if isinstance(value, list) else [value]
    return sorted(" ".join(terms(str(item))) for item in items)


def outcome(lesson: Lesson, success: bool) -> Event:
    """With no session, it counts as one of its own."""
    return {"type": "lesson.outcome", "lesson": lesson["id"], "success": success}


def verdict(ws: Workspace, lesson: Lesson, status: str, by: str | None = None) -> Event:
    """Accepting notes the counts so far, so that a rewritten lesson is judged afresh."""
    stats = open_history(ws).stats_of(lesson["id"])
    event: Event = {"type": "lesson.marked", "lesson": lesson["id"], "status": status, **present(by=by or "")}
    if status == "accepted":
        event |= {"successes": stats["successes"], "failures": stats["failures"], "overridden": stats["overridden"]}
    return event


def switch(lesson: str, until: str | None) -> Event:
    """Off until that time, or with None on again."""
    return {"type": "lesson.switched", "lesson": lesson, **present(until=until or "")}
