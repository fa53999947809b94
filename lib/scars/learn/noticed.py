"""Saving a lesson that a model worded and no person has seen: it applies at once, but stays out of git."""

from __future__ import annotations

from scars.base.events import present
from scars.base.ids import lesson_id
from scars.learn.authoring.replacing import nearest
from scars.learn.drafts import recorded
from scars.learn.known import about, result_id
from scars.lessons.reading import parse_lesson
from scars.notice.opposites import contradicts, covers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, LessonFields
    from scars.learn.known import Known


def recording(known: Known, trigger: Event, fields: LessonFields, number: int = 0) -> Event:
    """`number` tells apart the lessons of one trigger."""
    identity = result_id(f"{trigger['id']}:{number}" if number else trigger["id"])
    name = lesson_id(trigger.get("ts") or known.today, bytes.fromhex(identity))
    fields = fields | {"id": name, "date": known.today, "status": "confirmed", "priority": "medium"}
    return recorded(fields, "", f"drafts/{name}.md") | {"id": identity}


def saved_once(known: Known, trigger: Event, event: Event) -> list[Event]:
    """A lesson.recorded event and the end of its opposites, or only a link to the lesson that says it already."""
    lesson = parse_lesson(event["markdown"], event["file"])
    source = present(ref=trigger["id"], session=trigger.get("session", ""))
    events = [event | source]
    for other in nearest(lesson, known.lessons()):
        is_opposite = contradicts(other, lesson)
        is_copy = other["title"] == lesson["title"] and other["rule"] == lesson["rule"]
        is_same = is_copy or (not is_opposite and covers(other, lesson))
        if is_same and other["status"] != "superseded":  # so what the user rejected does not come back
            events = [{"type": "lesson.linked", **about(trigger, other["id"]), "id": event["id"]}]
            break
        if is_opposite and other["state"] != "retired" and other["origin"] != "trap":
            events.append(
                {"type": "lesson.marked", "lesson": other["id"], "status": "superseded", "by": lesson["id"]} | source
            )
    known.remember(trigger, events)
    return events
