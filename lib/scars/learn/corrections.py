"""What the user said → lesson events. A remark that comes again strengthens its lesson, and a newer one wins."""

from __future__ import annotations

from scars.base import ScarsError
from scars.base.clock import epoch
from scars.base.events import present
from scars.base.ids import derive_id
from scars.learn import changes_of_mind, drafts
from scars.learn.known import Known, about, confirmation, result_id
from scars.lessons.reading import parse_lesson
from scars.notice.opposites import can_pause, contradicts, covers, stances
from scars.rules.checking import checked_rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, Remark

# What the agent saves this soon after a remark is that remark, in better words.
ANSWER_SECONDS = 600
# Of a weak remark's words, the share that an earlier remark must have for the two to be one.
SAME_WORDS = 2 / 3


def learn(known: Known, trigger: Event) -> list[Event]:
    """A correction with no `remarks` field was not heard by `detect`, but handed in by a program as worth keeping."""
    if "remarks" not in trigger:
        return _handed_in(known, trigger)
    remarks = [remark for remark in trigger["remarks"] or () if _is_remark(remark)]
    lessons = [lesson for lesson in known.lessons() if lesson["state"] != "retired"] if remarks else []
    events: list[Event] = []
    for number, remark in enumerate(remarks):
        identity = derive_id("distilled", trigger["id"], number)
        if "rule" in remark:
            events += _from_remark(known, trigger, remark, identity, lessons)
        else:
            events += [
                _retired(trigger, old)
                for old in changes_of_mind.ended(remark, lessons)
                if _is_older(known, old, trigger)
            ]
    replaced = {event["lesson"] for event in events if event.get("by")}
    events = [event for event in events if event.get("status") != "rejected" or event["lesson"] not in replaced]
    events = list({(event["type"], event["lesson"]): event for event in events}.values())
    return [events[0] | {"id": result_id(trigger["id"])}, *events[1:]] if events else []


def _is_remark(remark: object) -> bool:
    if not isinstance(remark, dict) or not isinstance(remark.get("text"), str):
        return False
    try:
        return isinstance(remark.get("forgets"), str) or bool(checked_rule(remark.get("rule") or remark.get("allows")))
    except ScarsError:
        return False


def _from_remark(known: Known, trigger: Event, remark: Remark, identity: str, lessons: list[Lesson]) -> list[Event]:
    event = drafts.from_remark(trigger, remark, identity, known.today, [])
    new = parse_lesson(event["markdown"], event["file"])
    opposites = [old for old in lessons if old["origin"] not in ("trap", "fix") and contradicts(old, new)]
    newer = [old for old in opposites if not _is_older(known, old, trigger)]
    if newer:
        return [{"type": "lesson.linked", **about(trigger, newer[0]["id"]), "id": identity}]  # an old transcript
    for old in lessons:
        if old not in opposites and _is_said_again(known, trigger, remark, old, new):
            replaced = [_retired(trigger, each, old["id"]) for each in opposites]
            return [*_repeat_events(known, trigger, old, identity), *replaced]
    event = drafts.from_remark(trigger, remark, identity, known.today, [old["id"] for old in opposites])
    return [event, *(_retired(trigger, old, new["id"]) for old in opposites)]


def _is_said_again(known: Known, trigger: Event, remark: Remark, old: Lesson, new: Lesson) -> bool:
    if old["origin"] in ("trap", "fix", "habit") or not old["rule"]:
        return False
    if covers(old, new) or (not can_pause(new) and _was_saved_for(known.source(old["id"]), trigger)):
        return True
    said = stances(new["title"]).items()
    shared = said & stances(old["title"]).items()
    return bool(remark.get("weak")) and len(shared) >= max(2, SAME_WORDS * len(said))


def _was_saved_for(recorded: Event, trigger: Event) -> bool:
    is_saved = recorded.get("origin") == "user" and "ts" in trigger
    return is_saved and -5 <= epoch(recorded["ts"]) - epoch(trigger["ts"]) <= ANSWER_SECONDS


def _repeat_events(known: Known, trigger: Event, lesson: Lesson, identity: str) -> list[Event]:
    """A repeat, or only a link when the lesson comes from the same session or was written since."""
    session = trigger.get("session")
    source = known.source(lesson["id"])
    common = about(trigger, lesson["id"]) | {"id": identity}
    is_written_since = source.get("origin") != "correction" and not _is_older(known, lesson, trigger)
    if (session and source.get("session") == session) or _was_saved_for(source, trigger) or is_written_since:
        return [{"type": "lesson.linked", **common}]
    was_shown = session and known.history.events(type="lesson.shown", lesson=lesson["id"], session=session)
    how = known.repeat_fields(lesson["id"], trigger, bool(was_shown))
    events: list[Event] = [{"type": "lesson.repeated", **common, **how}]
    if lesson["state"] == "draft":
        events.append(confirmation(lesson["id"]))
    return events


def _is_older(known: Known, lesson: Lesson, trigger: Event) -> bool:
    """Old transcripts are read late, and what they say must not undo what was said since."""
    source = known.source(lesson["id"])
    if "ts" not in trigger:
        return True
    if "ts" in source:
        return epoch(source["ts"]) <= epoch(trigger["ts"])
    return (lesson["date"] or "") <= trigger["ts"][:10] or lesson["origin"] == "correction"


def _retired(trigger: Event, old: Lesson, by: str | None = None) -> Event:
    event: Event = {"id": derive_id("retired", trigger["id"], old["id"]), "type": "lesson.marked", "lesson": old["id"]}
    status = "superseded" if by else "rejected"
    return event | present(status=status, by=by or "", session=trigger.get("session", ""), ref=trigger["id"])


def _handed_in(known: Known, trigger: Event) -> list[Event]:
    same = known.with_key(drafts.key_of(trigger))
    if not same:
        return [drafts.from_correction(trigger, known.today)]
    lesson = min(same, key=lambda each: each["state"] == "retired")
    if lesson["state"] == "retired":  # rejected once, so not drafted again
        return [{"type": "lesson.linked", **about(trigger, lesson["id"])}]
    return _repeat_events(known, trigger, lesson, result_id(trigger["id"]))
