"""Why each lesson that did not match an action did not."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from heapq import nlargest

from scars.base.files import read_clean
from scars.base.phrases import counted
from scars.base.plain_text import clipped
from scars.base.records import Action, Lesson
from scars.index.index import open_index
from scars.index.lesson_index import Library
from scars.index.lookup import lesson_file, lessons_where
from scars.index.single_lesson import matcher_for
from scars.language.plain_words import FILLER
from scars.language.words import terms
from scars.lessons.reading import parse_lesson
from scars.log.history import open_history
from scars.log.switches import off_until
from scars.match.evidence import evidence
from scars.match.match import candidates, situations
from scars.match.score import needed, score
from scars.match.situation import MAX_TEXT
from scars.privacy.redact import redact
from scars.remind.unbroken import why_unbroken
from scars.workspace.workspace import Workspace

MAX_EXPLAINED = 30
NEAR = 0.03

Weighed = tuple[float, list[str], float]  # the score, why, and the score that it needed


def unmatched(ws: Workspace, action: Action, only: str | None) -> Iterator[tuple[Lesson | None, str]]:
    """The nearest first. Of many lessons, those furthest off are only counted."""
    db = open_index(ws)
    matched = {match["lesson"] for match in action["matches"]}
    others = [x for x in lessons_where(db) if x["id"] not in matched and only in (None, x["id"])]
    scores = _scores(db, action)
    said = terms(clipped(f"{action.get('target', '')} {action['text']}", MAX_TEXT))
    wanted = set(said) - FILLER

    def nearness(lesson: Lesson) -> tuple[float, int]:
        cues = [lesson["title"], lesson["exact_command"] or "", *lesson["keywords"], *lesson["commands"]]
        return scores.get(lesson["id"], (0.0,))[0] // NEAR, len(wanted.intersection(terms(" ".join(cues))))

    for lesson in nlargest(MAX_EXPLAINED, others, key=nearness):
        yield lesson, _reason(ws, lesson, action, scores.get(lesson["id"]))
    if len(others) > MAX_EXPLAINED:
        yield None, f"{counted(len(others) - MAX_EXPLAINED, 'more lesson')} further off; ask with --lesson ID"
    elif not others and not matched:
        yield None, "there are no lessons; `scars add` writes one"


def _scores(db: sqlite3.Connection, action: Action) -> dict[str, Weighed]:
    """What the matcher made of each candidate, before it kept those worth showing."""
    found: dict[str, Weighed] = {}
    for situation, profile in candidates(situations(action), Library(db)):
        if signs := evidence(situation, profile):
            weighed = (score(situation.kind, signs), signs.why, needed(situation.kind, signs))
            found[profile["id"]] = max(weighed, found.get(profile["id"], weighed))
    return found


def _would_fire_if_confirmed(ws: Workspace, lesson: Lesson, action: Action) -> bool:
    whole = parse_lesson(redact(read_clean(lesson_file(ws, lesson))), lesson["path"])
    whole["state"] = "confirmed"
    return bool(matcher_for(whole)(action))


def _reason(ws: Workspace, lesson: Lesson, action: Action, weighed: Weighed | None) -> str:
    if until := off_until(open_history(ws), lesson["id"]):
        return f"switched off until {until}; `scars on` ends that"
    if lesson["rule"] and lesson["state"] != "retired":
        return why_unbroken(lesson["rule"], action, ws.root)
    if lesson["state"] != "confirmed":
        if _would_fire_if_confirmed(ws, lesson, action):
            return f"{_unconfirmed(lesson)}; it would match if it were accepted"
        return _unconfirmed(lesson)
    if lesson["action_type"] and lesson["action_type"] != action["action"]:
        return f"{_shortfall(weighed)}; it is written for {lesson['action_type']} actions"
    return _shortfall(weighed)


def _unconfirmed(lesson: Lesson) -> str:
    if lesson["state"] == "retired":
        return f"retired ({lesson['status'] or 'by another lesson'})"
    exact = lesson["exact_command"] or lesson["exact_file"]
    return f"a draft, which fires only on exactly `{exact}`" if exact else "a draft, which fires on nothing yet"


def _shortfall(weighed: Weighed | None) -> str:
    if not weighed:
        return "nothing in its trigger matches"
    value, why, least = weighed
    signs = f" ({'; '.join(why)})" if why else ""
    if value < NEAR:
        return f"too little matches{signs}"
    verdict = f"under the {least} needed" if value < least else "but a better match pushed it out"
    return f"near miss at {value}{signs}, {verdict}"
