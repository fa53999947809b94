"""One lesson's whole story, at a cost that does not grow with the log."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from scars.base.events import sortable
from scars.log.history import History, open_history
from scars.log.switches import off_until
from scars.log.tally import COUNTS
from scars.stats.promotion.levels import next_step
from scars.stats.status import recent_outcomes
from scars.stats.story_text import chapter

if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, Stats
    from scars.stats.story_text import Chapter
    from scars.workspace.workspace import Workspace

# Of each type, the last so many. Whatever else is left out, the story has its beginning and its end.
LATEST = {"recorded": 1, "explained": 1, "baseline": 1, "linked": 3, "marked": 5, "promoted": 4, "demoted": 4}
LATEST |= {"repeated": 5, "shown": 5, "answered": 5, "outcome": 5, "overruled": 1}


class Story(NamedTuple):
    lesson: Lesson
    stats: Stats
    trend: list[bool]
    off_until: str | None
    next_step: str
    chapters: list[Chapter]

    def as_json(self) -> dict[str, object]:
        rest = {"trend": self.trend, "off_until": self.off_until, "next_step": self.next_step, "story": self.chapters}
        return {**self.lesson, **self.stats, **rest}


def story(ws: Workspace, lesson: Lesson) -> Story:
    history, name = open_history(ws), lesson["id"]
    stats = history.stats_of(name)
    events: list[Event] = []
    for kind, count in LATEST.items():
        events += filter(_says_something, history.events(type=f"lesson.{kind}", lesson=name, last=count))
    events.sort(key=lambda event: (sortable(event["ts"]), event["type"] == "lesson.outcome", event["id"]))
    paused = history.events(type="lesson.paused", lesson=name, last=LATEST["shown"])
    chapters = [each for event in events for each in _chapters(history, _with_call(event, paused))]
    chapters.sort(key=lambda each: sortable(each["ts"]))  # a lesson is written after its trigger, perhaps long after
    trend = recent_outcomes(history, name)
    return Story(lesson, stats, trend, off_until(history, name), next_step(lesson, stats, ws.settings), chapters)


def _says_something(event: Event) -> bool:
    if event["type"] == "lesson.baseline":
        return any(event.get(name) for name in COUNTS)
    return event["type"] != "lesson.answered" or "call" in event or "retry" in event


def _with_call(event: Event, paused: list[Event]) -> Event:
    """A reminder may be shared with a team, so the call that it paused is in a private event beside it."""
    if event["type"] == "lesson.shown":
        for other in paused:
            if all(other.get(name) == event.get(name) for name in ("ts", "session", "ref")):
                return event | {"call": other.get("call", "")}
    return event


def trigger_of(history: History, event: Event) -> Event | None:
    source = history.get(event["ref"]) if isinstance(event.get("ref"), str) else None
    return source if source and source["type"] == "trigger.detected" else None


def _chapters(history: History, event: Event) -> list[Chapter]:
    trigger = trigger_of(history, event)
    if trigger and event["type"] == "lesson.recorded":
        return [chapter(trigger), chapter(event)]
    return [chapter(event, trigger)]
