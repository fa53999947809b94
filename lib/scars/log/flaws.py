"""Whether an event that was read from the log can be used. A line may be garbled and still be JSON."""

from __future__ import annotations

from datetime import datetime

from scars.base import ScarsError
from scars.base.events import has_envelope, is_readable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Record

# What hooks write. Their readers ask for each field with `get`, and so a hook need load no schema.
LENIENT_TYPES = {
    *("lesson.shown", "lesson.outcome", "memory.shown", "hint.shown", "host.called"),
    *("session.compacted", "session.cleared", "session.searched"),
    *("lesson.paused", "lesson.answered", "notice.shown"),
}


def has_valid_time(event: Event | Record) -> bool:
    try:
        return bool(datetime.fromisoformat(event["ts"])) and "1" < event["ts"] < "9999"
    except ValueError:
        return False


def holds_nul(event: Event | Record) -> bool:
    """SQLite's JSON functions would take it for the end of the name."""
    lesson = event.get("lesson")
    return "\0" in event["id"] or (type(lesson) is str and "\0" in lesson)


def flaw(event: Event | Record) -> str | None:
    """Of an event from a newer version, only the envelope can be judged."""
    if not has_envelope(event):
        return "it lacks an id, a ts or a type"
    if not has_valid_time(event):
        return "its ts is not a time"
    if holds_nul(event):
        return "its id or lesson holds a NUL character"
    if event["type"] in LENIENT_TYPES or not is_readable(event):
        return None
    from scars.log.schemas import check_outline

    try:
        check_outline(event)
    except ScarsError as error:
        return str(error)
    return None
