"""What needs a person's eye. A verdict on a lesson settles all that was known about it at the time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from scars.base.phrases import counted
from scars.base.records import Event, Lesson, Record
from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.log.history import History, open_history
from scars.search.duplicates import near_duplicates
from scars.stats.promotion.levels import trouble_with
from scars.stats.story import trigger_of
from scars.stats.story_text import trigger_words
from scars.workspace.workspace import Workspace

if TYPE_CHECKING:
    from scars.search.semantic.meaning import Meaning


def to_review(ws: Workspace, meaning: Meaning | None = None) -> list[Record]:
    """A record for each lesson and reason, the most pressing reason first."""
    history = open_history(ws)
    live = [lesson for lesson in lessons_where(open_index(ws)) if lesson["state"] != "retired"]
    marks = history.events(type="lesson.marked")
    accepted = {str(mark.get("lesson")): mark["ts"][:-1] for mark in marks if mark.get("status") == "accepted"}
    return [
        *_failing(ws, history, live),
        *_missed(history, live, accepted),
        *_duplicates(history, live, accepted, meaning),
        *(_draft(lesson) for lesson in live if lesson["state"] == "draft"),
    ]


def _item(lesson: Lesson, reason: str, detail: str, remedy: str, **facts: object) -> Record:
    about = {name: lesson.get(name) for name in ("title", "path", "state", "checklist", "advice")}
    remedy = remedy.replace("MARK", f"scars mark {lesson['id']}")
    return {"lesson": lesson["id"], "reason": reason, "detail": detail, "remedy": remedy, **facts, **about}


def _draft(lesson: Lesson) -> Record:
    exact = lesson["exact_command"] or lesson["exact_file"]
    detail = f"it fires only on `{exact}`" if exact else "it fires on nothing until it is accepted"
    return _item(lesson, "draft", detail, "`MARK accepted` or `MARK rejected`")


def _failing(ws: Workspace, history: History, live: list[Lesson]) -> Iterator[Record]:
    stats = history.stats()
    for lesson in live:
        counts = stats.get(lesson["id"])
        trouble = counts and trouble_with(lesson, counts, ws.settings)
        if counts and trouble:
            facts = {name: counts[name] for name in ("success_rate", "overridden")}
            yield _item(lesson, "failing", trouble, "rewrite it, then `MARK accepted`", **facts)


def _missed(history: History, live: list[Lesson], accepted: dict[str, str]) -> Iterator[Record]:
    repeats: dict[str, list[Event]] = defaultdict(list)
    for repeat in history.events(type="lesson.repeated"):
        if repeat.get("missed") and repeat["ts"][:-1] > accepted.get(repeat["lesson"], ""):
            repeats[repeat["lesson"]].append(repeat)
    for lesson in (lesson for lesson in live if lesson["id"] in repeats):
        missed = repeats[lesson["id"]]
        trigger = trigger_of(history, missed[-1])
        detail = f"its trigger missed {counted(len(missed), 'repeat')}" + (
            f": {trigger_words(trigger)}" if trigger else ""
        )
        yield _item(lesson, "missed", detail, "widen its trigger, then `MARK accepted`", missed=len(missed))


def _duplicates(
    history: History, live: list[Lesson], accepted: dict[str, str], meaning: Meaning | None
) -> Iterator[Record]:
    """The later of two is the one in question; accepting it keeps both."""
    written = {event["lesson"]: event["ts"][:-1] for event in history.events(type="lesson.recorded")}
    by_age = sorted(live, key=lambda lesson: written.get(lesson["id"]) or lesson["date"] or "")
    for lesson, other, likeness in near_duplicates(by_age, meaning.twins(by_age) if meaning else None):
        if lesson["id"] not in accepted and lesson["id"] != other["id"]:
            detail = f'much like {other["id"]}, "{other["title"]}"'
            remedy = f"`MARK superseded --by {other['id']}`, or keep both with `MARK accepted`"
            yield _item(
                lesson, "duplicate", detail, remedy, other=other["id"], other_path=other["path"], similarity=likeness
            )
