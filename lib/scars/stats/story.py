"""One lesson's whole story, at a cost that does not grow with the log."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scars.index.lookup import is_personal
from scars.log.history import History, open_history
from scars.log.tally import COUNTS, LEVELS, is_failing
from scars.stats.promotion import levels as promote
from scars.stats.status import recent_outcomes
from scars.stats.story_text import chapter

if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, Record, Settings, Stats
    from scars.workspace.workspace import Workspace

# Of each type, the last so many. Whatever else is left out, the story has its beginning and its end.
TOLD = {"recorded": 1, "explained": 1, "baseline": 1, "linked": 3, "marked": 5, "promoted": 4, "demoted": 4}
TOLD |= {"repeated": 5, "shown": 5, "outcome": 5}


def story(ws: Workspace, lesson: Lesson) -> Record:
    history, name = open_history(ws), lesson["id"]
    stats = history.stats_of(name)
    events = [event for kind, n in TOLD.items() for event in history.events(type=f"lesson.{kind}", lesson=name, last=n)]
    events = [e for e in events if e["type"] != "lesson.baseline" or any(e.get(name) for name in COUNTS)]
    events.sort(key=lambda event: (event["ts"][:-1], event["id"]))
    chapters = [told for event in events for told in _chapters(history, event)]
    return {
        **lesson,
        **stats,
        "trend": recent_outcomes(history, name),
        "next_step": next_step(lesson, stats, ws.settings),
        "story": chapters,
    }


def trigger_of(history: History, event: Event) -> Event | None:
    source = history.get(event["ref"]) if isinstance(event.get("ref"), str) else None
    return source if source and source["type"] == "trigger.detected" else None


def _chapters(history: History, event: Event) -> list[Record]:
    trigger = trigger_of(history, event)
    if trigger and event["type"] == "lesson.recorded":
        return [chapter(trigger), chapter(event)]
    return [chapter(event, trigger)]


def next_step(lesson: Lesson, stats: Stats, settings: Settings) -> str:
    accept = f"`scars mark {lesson['id']} accepted`"
    if lesson["state"] == "retired":
        return "it is retired, and never fires"
    if lesson["state"] == "draft":
        return f"it is a draft; {accept}, or the same mistake in another session, confirms it"
    if is_failing(stats, settings):
        return f"it fails too often, so it no longer advises; rewrite it, then {accept}"
    if is_personal(lesson):
        return "it is personal, so it applies in every project and is promoted in none"
    earned, progress = promote.earned_level(stats, settings), promote.progress(stats, settings)
    if earned == stats["level"]:
        return progress
    way = "up" if LEVELS.index(earned) > LEVELS.index(stats["level"]) else "back"
    return f"the next run of scars-lessons-writer moves it {way} to {earned}; {progress}"
