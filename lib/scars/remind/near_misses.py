"""Why each lesson that did not match an action did not."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from heapq import nlargest

from scars.base.files import read_clean
from scars.base.phrases import counted
from scars.base.records import Action, Lesson
from scars.index.index import open_index
from scars.index.lesson_index import Library
from scars.index.lookup import lesson_file, lessons_where
from scars.index.single_lesson import trial_matcher
from scars.language.plain_words import FILLER
from scars.language.words import terms
from scars.lessons.reading import parse_lesson
from scars.match.evidence import evidence
from scars.match.match import candidates
from scars.match.score import needed, score
from scars.match.situation import MAX_TEXT, clipped, situations
from scars.privacy.redact import redact
from scars.workspace.workspace import Workspace

MAX_EXPLAINED = 30
NEAR = 0.03

Weighed = tuple[float, list[str], float]  # the score, why, and the score that it needed


def unmatched(ws: Workspace, action: Action, only: str | None) -> Iterator[tuple[Lesson | None, str]]:
    """The nearest first. Of many lessons, those furthest off are only counted."""
    db, matched = open_index(ws), {match["lesson"] for match in action["matches"]}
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
    return bool(trial_matcher(whole)(action))


def _reason(ws: Workspace, lesson: Lesson, action: Action, weighed: Weighed | None) -> str:
    if lesson["state"] != "confirmed":
        exact = lesson["exact_command"] or lesson["exact_file"]
        why = f"a draft, which fires {f'only on exactly `{exact}`' if exact else 'on nothing yet'}"
        why = f"retired ({lesson['status'] or 'by another lesson'})" if lesson["state"] == "retired" else why
        return why + "; it would match if it were accepted" * _would_fire_if_confirmed(ws, lesson, action)
    kind = lesson["action_type"]
    aside = f"; it is written for {kind} actions" if kind and kind != action["action"] else ""
    if not weighed:
        return f"nothing in its trigger matches{aside}"
    value, signs = weighed[0], f" ({'; '.join(weighed[1])})" * bool(weighed[1])
    verdict = f"under the {weighed[2]} needed" if value < weighed[2] else "but a better match pushed it out"
    return f"near miss at {value}{signs}, {verdict}{aside}" if value >= NEAR else f"too little matches{signs}{aside}"
