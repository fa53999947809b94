"""What needs a person's eye. A verdict on a lesson settles all that was known about it at the time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NotRequired, TypedDict

from scars.base.events import sortable
from scars.base.phrases import counted
from scars.base.records import Event, Lesson, Rule
from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.log.history import History, open_history
from scars.stats.pairs import pairs
from scars.stats.promotion.levels import trouble_with
from scars.stats.story import trigger_of
from scars.stats.story_text import trigger_words
from scars.workspace.workspace import Workspace

if TYPE_CHECKING:
    from scars.search.semantic.meaning import Meaning


class Item(TypedDict):
    """One reason to look at a lesson, and what the lesson says."""

    lesson: str
    reason: str
    detail: str
    remedy: str
    title: str
    path: str
    state: str
    checklist: list[str]
    advice: str
    rule: Rule | None
    # Of a failing lesson, and of one that missed repeats.
    success_rate: NotRequired[float | None]
    overridden: NotRequired[int]
    missed: NotRequired[int]
    # Of a pair.
    other: NotRequired[str]
    similarity: NotRequired[float | None]
    other_title: NotRequired[str]
    other_path: NotRequired[str]
    other_state: NotRequired[str]
    other_checklist: NotRequired[list[str]]
    other_advice: NotRequired[str]
    other_rule: NotRequired[Rule | None]


def to_review(ws: Workspace, meaning: Meaning | None = None) -> list[Item]:
    """A record for each lesson and reason, the most pressing reason first."""
    history = open_history(ws)
    live = [lesson for lesson in lessons_where(open_index(ws)) if lesson["state"] != "retired"]
    marks = history.events(type="lesson.marked")
    accepted = {str(mark.get("lesson")): sortable(mark["ts"]) for mark in marks if mark.get("status") == "accepted"}
    paired = list(_pairs(history, live, accepted, meaning))
    return [
        *(item for item in paired if item["reason"] == "contradiction"),
        *_failing(ws, history, live),
        *_missed(history, live, accepted),
        *(item for item in paired if item["reason"] == "duplicate"),
        *(_draft(lesson) for lesson in live if lesson["state"] == "draft"),
    ]


def _item(lesson: Lesson, reason: str, detail: str, remedy: str) -> Item:
    remedy = remedy.replace("MARK", f"scars mark {lesson['id']}")
    return {
        "lesson": lesson["id"],
        "reason": reason,
        "detail": detail,
        "remedy": remedy,
        "title": lesson["title"],
        "path": lesson["path"],
        "state": lesson["state"],
        "checklist": lesson["checklist"],
        "advice": lesson["advice"],
        "rule": lesson["rule"],
    }


def _draft(lesson: Lesson) -> Item:
    exact = lesson["exact_command"] or lesson["exact_file"]
    if lesson["origin"] == "habit":
        detail = "it only advises; once accepted, it sends the agent back"
    elif lesson["rule"]:
        detail = "its rule applies already; once accepted, it can be shared"
    elif exact:
        detail = f"it fires only on `{exact}`"
    else:
        detail = "it fires on nothing until it is accepted"
    return _item(lesson, "draft", detail, "`MARK accepted` or `MARK rejected`")


def _failing(ws: Workspace, history: History, live: list[Lesson]) -> Iterator[Item]:
    stats = history.stats()
    for lesson in live:
        counts = stats.get(lesson["id"])
        trouble = counts and trouble_with(lesson, counts, ws.settings)
        if counts and trouble:
            is_advice = lesson["origin"] == "habit" and lesson["state"] == "draft"
            remedy = "make it a rule with `MARK accepted`" if is_advice else "rewrite it, then `MARK accepted`"
            item = _item(lesson, "failing", trouble, remedy)
            yield item | {"success_rate": counts["success_rate"], "overridden": counts["overridden"]}


def _missed(history: History, live: list[Lesson], accepted: dict[str, str]) -> Iterator[Item]:
    repeats: dict[str, list[Event]] = defaultdict(list)
    for repeat in history.events(type="lesson.repeated"):
        is_missed = repeat.get("missed") and not repeat.get("early")
        if is_missed and sortable(repeat["ts"]) > accepted.get(repeat["lesson"], ""):
            repeats[repeat["lesson"]].append(repeat)
    for lesson in (lesson for lesson in live if lesson["id"] in repeats and lesson["origin"] != "trap"):
        missed = repeats[lesson["id"]]
        trigger = trigger_of(history, missed[-1])
        detail = f"its trigger missed {counted(len(missed), 'repeat')}"
        if trigger:
            detail += f": {trigger_words(trigger)}"
        yield _item(lesson, "missed", detail, "widen its trigger, then `MARK accepted`") | {"missed": len(missed)}


def _pairs(history: History, live: list[Lesson], accepted: dict[str, str], meaning: Meaning | None) -> Iterator[Item]:
    """Accepting the one in question keeps both."""
    recorded = {event["lesson"]: sortable(event["ts"]) for event in history.events(type="lesson.recorded")}
    written = {lesson["id"]: recorded.get(lesson["id"]) or lesson["date"] or "" for lesson in live}
    # A trap is one error, told in the same words as every other.
    by_age = sorted((lesson for lesson in live if lesson["origin"] != "trap"), key=lambda lesson: written[lesson["id"]])
    for reason, lesson, other, similarity in pairs(by_age, meaning):
        # Once a draft is accepted beside its twin, the twin must not come into question in its turn.
        sides = [lesson["id"], other["id"]] if reason == "duplicate" else [lesson["id"]]
        paired_since = max(written[lesson["id"]], written[other["id"]])
        if any(side in accepted and accepted[side] >= paired_since for side in sides):
            continue
        likeness = "much like" if reason == "duplicate" else "the opposite of"
        detail = f'{likeness} {other["id"]}, "{other["title"]}"'
        remedy = f"`MARK superseded --by {other['id']}`, or keep both with `MARK accepted`"
        yield _item(lesson, reason, detail, remedy) | {
            "other": other["id"],
            "similarity": similarity,
            "other_title": other["title"],
            "other_path": other["path"],
            "other_state": other["state"],
            "other_checklist": other["checklist"],
            "other_advice": other["advice"],
            "other_rule": other["rule"],
        }
