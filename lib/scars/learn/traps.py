"""Triggers of the kinds `error`, `fix` and `worked` → the events of a trap's lesson."""

from __future__ import annotations

from scars.base.clock import epoch
from scars.base.events import present
from scars.base.ids import derive_id, lesson_id
from scars.learn.captures import capture
from scars.learn.drafts import recorded
from scars.learn.installed import is_absent
from scars.learn.known import about, result_id
from scars.traps.trap import trap_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, LessonFields
    from scars.learn.known import Known
    from scars.traps.trap import Trap


def from_error(known: Known, error: Event) -> list[Event]:
    filed, trap = capture(error), trap_of(error)
    if trap is None:
        return [filed]
    lessons = known.with_key(trap.key)
    if live := _live(lessons):
        return [filed, _repeat_or_link(known, error, live["id"])]
    if any(not _was_dropped(known, lesson) for lesson in lessons):
        return [filed]  # a person has turned it down
    earlier = _since_it_worked(known, error, trap.key)
    elsewhere = [seen for seen in earlier if seen["kind"] == "error" and seen.get("session") != error.get("session")]
    # One that was dropped twice comes and goes, say with the folder or the host, and waits for a second session.
    is_proof = trap.is_proven and len(lessons) < 2
    if not is_proof and not elsewhere:
        return [filed]
    lesson = _new_lesson(known, error, trap, earlier)
    if trap.kind == "program" and is_absent(trap.call):
        lesson["absent"] = True
    return [filed, lesson, *(_repeat(seen, lesson["lesson"], missed=True) | {"early": True} for seen in elsewhere)]


def from_fix(known: Known, fix: Event) -> list[Event]:
    """The first fix stays."""
    lesson = _live(known.with_key(str(fix.get("pattern_key"))))
    if lesson is None or lesson["checklist"] or not _is_in_drafts(lesson) or not isinstance(fix.get("instead"), str):
        return []
    if any(event["type"] == "lesson.explained" and event["lesson"] == lesson["id"] for event in known.events):
        return []
    # Dated now like the lesson, so that `apply` takes the two in their order.
    return [{"type": "lesson.explained", **_undated(fix, lesson["id"]), "check": _fix_check(fix)}]


def from_success(known: Known, worked: Event) -> list[Event]:
    key = str(worked.get("pattern_key"))
    lesson = _live(known.with_key(key))
    if lesson is None or not _is_in_drafts(lesson):
        return []
    if any(seen["kind"] == "error" and _time(seen) > _time(worked) for seen in _triggers(known, key)):
        return []
    return [{"type": "lesson.marked", **_undated(worked, lesson["id"]), "status": "superseded"}]


def _live(lessons: list[Lesson]) -> Lesson | None:
    return next((lesson for lesson in lessons if lesson["state"] != "retired"), None)


def _is_in_drafts(lesson: Lesson) -> bool:
    """One that a person has accepted has left drafts/, and only they change it."""
    return "drafts" in lesson["path"].split("/")[-2:]


def _was_dropped(known: Known, lesson: Lesson) -> bool:
    marks = known.history.events(type="lesson.marked", lesson=lesson["id"])
    marks += [event for event in known.events if event["type"] == "lesson.marked" and event["lesson"] == lesson["id"]]
    return bool(marks) and marks[-1]["status"] == "superseded" and "by" not in marks[-1] and "ref" in marks[-1]


def _triggers(known: Known, key: str) -> list[Event]:
    return sorted(known.triggers_about(key), key=_time)


def _since_it_worked(known: Known, error: Event, key: str) -> list[Event]:
    """The errors and fixes before this one. None if the call has worked since this very error."""
    triggers = _triggers(known, key)
    last_success = max((_time(seen) for seen in triggers if seen["kind"] == "worked"), default=-1.0)
    return [seen for seen in triggers if last_success < _time(seen) <= _time(error) and seen["id"] != error["id"]]


def _time(trigger: Event) -> float:
    return epoch(trigger.get("ts", ""))


def _repeat_or_link(known: Known, error: Event, lesson: str) -> Event:
    session = error.get("session")
    was_told = bool(session and known.history.events(type="lesson.shown", lesson=lesson, session=session))
    if session == known.source(lesson).get("session") and not was_told:
        return _repeat(error, lesson, missed=False) | {"type": "lesson.linked"}
    return _repeat(error, lesson, missed=not was_told) | known.repeat_fields(lesson, error, was_told)


def _repeat(error: Event, lesson: str, missed: bool) -> Event:
    named = about(error, lesson) | {"id": derive_id("repeated", lesson, error["id"])}
    return {"type": "lesson.repeated", **named, "missed": missed}


def _undated(trigger: Event, lesson: str) -> Event:
    event = about(trigger, lesson)
    event.pop("ts", None)
    return event


def _fix_check(fix: Event) -> str:
    return f"This worked instead: `{fix['instead']}`"


def _new_lesson(known: Known, error: Event, trap: Trap, earlier: list[Event]) -> Event:
    identity = derive_id("trap", result_id(error["id"]))
    name = lesson_id(error.get("ts") or known.today, bytes.fromhex(identity))
    fixes = [seen for seen in earlier if seen["kind"] == "fix" and isinstance(seen.get("instead"), str)]
    fields: LessonFields = {
        "id": name,
        "title": trap.title,
        "date": known.today,
        "priority": "medium",
        "status": "confirmed",
        "origin": "trap",
        # The host refuses such a call before any hook runs, so one that does reach a hook is a good one.
        "rule": {"before": "start"} if error.get("unpausable") else trap.rule,
        "checklist": [_fix_check(fix) for fix in fixes[:1]],
        "pattern_key": trap.key,
    }
    # No body: without a fix, its prose would be shown as one. The command that failed is in errors/.
    event = recorded(fields, "", f"drafts/{name}.md")
    return {"id": identity, **event, **present(ref=error["id"], session=error.get("session", ""))}
