"""What is known while triggers are distilled: the lessons on disk, those that have no file yet, and the log."""

from __future__ import annotations

from scars.base.clock import epoch, local_day
from scars.base.events import present
from scars.base.ids import derive_id
from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.log.files import subject_of
from scars.log.history import open_history

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson
    from scars.workspace.workspace import Workspace


class Known:
    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.today = local_day(ws.now())
        self.db = open_index(ws)
        self.history = open_history(ws)
        self.events: list[Event] = []  # what this run's triggers became; they may not be in the log yet
        self._by_subject: dict[str, dict[str, Event]] = {}
        self._results: dict[str, Event] = {}
        self._recorded: dict[str, Event] = {}
        self._unparsed: list[Event] = []
        self._unwritten: dict[str, Lesson] = {}
        self._retired: set[str] = set()
        for event in self.history.pending():
            self._take_in(event)

    def remember(self, trigger: Event, events: list[Event]) -> None:
        """What a trigger became, so that the next one meets those lessons."""
        if subject := subject_of(trigger):
            self._triggers_by_id(subject)[trigger["id"]] = trigger
        self.events += events
        self._results[trigger["id"]] = events[0] if events else {"type": ""}
        for event in events:
            self._take_in(event)

    def triggers_about(self, subject: str) -> list[Event]:
        """Of the log and of this run."""
        return list(self._triggers_by_id(subject).values())

    def _triggers_by_id(self, subject: str) -> dict[str, Event]:
        if subject not in self._by_subject:  # once a run: a backlog asks at each repeat
            logged = self.history.about("trigger.detected", subject)
            self._by_subject[subject] = {event["id"]: event for event in logged}
        return self._by_subject[subject]

    def _take_in(self, event: Event) -> None:
        if event["type"] == "lesson.recorded":
            self._recorded[event["lesson"]] = event
            self._unparsed.append(event)
        elif event["type"] == "lesson.marked" and event.get("status") in ("rejected", "superseded"):
            self._retired.add(event["lesson"])
        elif event["type"] == "lesson.marked":
            self._retired.discard(event["lesson"])

    def result(self, trigger_id: object) -> Event:
        """The first event that a trigger became. Empty if it has not been distilled."""
        if trigger_id is None:
            return {}
        return self._results.get(str(trigger_id)) or self.history.get(result_id(trigger_id)) or {}

    def source(self, lesson: str) -> Event:
        """The event that recorded a lesson. Empty for one that a person wrote as a file."""
        logged = self.history.events(type="lesson.recorded", lesson=lesson)
        return logged[0] if logged else self._recorded.get(lesson, {})

    def repeat_fields(self, lesson: str, trigger: Event, was_told: bool) -> Event:
        """Of lesson.repeated. A lesson that did not exist yet has not failed to remind."""
        logged = self.history.events(type="lesson.recorded", lesson=lesson)
        is_new = not logged and lesson in self._recorded
        is_later = bool(logged) and "ts" in trigger and epoch(trigger["ts"]) < epoch(logged[0]["ts"])
        return {"missed": True, "early": True} if (is_new or is_later) and not was_told else {"missed": not was_told}

    def unwritten(self) -> list[Lesson]:
        """Lessons that have no file yet: drafted in this run, or waiting for `apply`."""
        if self._unparsed:  # late, so that a run on one trigger loads no parser
            from scars.lessons.reading import parse_lesson

            for event in self._unparsed:
                self._unwritten[event["lesson"]] = parse_lesson(str(event.get("markdown")), str(event.get("file")))
            self._unparsed.clear()
        return self._up_to_date(list(self._unwritten.values()))

    def with_key(self, key: str) -> list[Lesson]:
        """The lessons whose `pattern_key` this is, retired ones too."""
        written = self._up_to_date(lessons_where(self.db, "pattern_key = ?", key))
        return written + [lesson for lesson in self.unwritten() if lesson["pattern_key"] == key]

    def lessons(self) -> list[Lesson]:
        """All of them. This decodes every record, so ask only once a trigger is known to matter."""
        return self._up_to_date(lessons_where(self.db)) + self.unwritten()

    def _up_to_date(self, lessons: list[Lesson]) -> list[Lesson]:
        for lesson in lessons:
            if lesson["id"] in self._retired:
                lesson["state"] = "retired"
        return lessons


def result_id(trigger_id: object) -> str:
    """The id of the first event that a trigger becomes. A trigger whose result is in the log is not distilled again."""
    return derive_id("distilled", trigger_id)


def confirmation(lesson: str) -> Event:
    """The event by which a draft confirms itself. Its id is the same whatever the evidence."""
    return {"id": derive_id("confirmed", lesson), "type": "lesson.marked", "lesson": lesson, "status": "confirmed"}


def about(trigger: Event, lesson: str) -> Event:
    """The fields of an event, such as lesson.repeated, that ties a trigger to a lesson."""
    named = present(id=result_id(trigger["id"]), ts=trigger.get("ts", ""), lesson=lesson)
    return named | present(session=trigger.get("session", ""), ref=trigger["id"])
