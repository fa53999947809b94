"""The stats lines in each lesson's front matter."""

from __future__ import annotations

import json
import os
import sqlite3
from collections import Counter
from contextlib import suppress
from functools import partial

from scars.base import ScarsError, files
from scars.base.ids import derive_id
from scars.index.index import open_index
from scars.index.lookup import lessons_where, project_lessons
from scars.lessons.writing import set_fields
from scars.log.append import append
from scars.log.history import open_history
from scars.log.tally import Tally, summary
from scars.workspace.cache import transaction
from scars.workspace.git import tracked_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, Stats
    from scars.workspace.workspace import Workspace


def _baseline(lesson: Lesson) -> Event:
    """The counts that a file brings with it. Without our `outcomes` line, its rate is taken to cover every trigger."""
    shown, rate = lesson["trigger_count"] or 0, lesson["success_rate"]
    outcomes = 0 if rate is None else lesson["outcomes"] or shown
    successes = round(outcomes * (rate or 0))
    counts: Event = {"trigger_count": shown, "successes": successes, "failures": outcomes - successes}
    days: Event = {}
    for name in ("first_seen", "last_seen"):
        if lesson[name]:
            days[name] = f"{lesson[name]}T00:00:00Z"
    identity = derive_id("baseline", lesson["id"], counts, days)
    return {"id": identity, "type": "lesson.baseline", "lesson": lesson["id"], **counts, **days}


def _lines(stats: Stats, lesson: Lesson) -> dict[str, object]:
    rate = stats["success_rate"]
    outcomes = stats["successes"] + stats["failures"]
    if not outcomes and not stats["trigger_count"]:
        if not (lesson["trigger_count"] or lesson["outcomes"]):
            return {}
        # Its only events were forgotten.
        return {"trigger_count": 0, "success_rate": None, "outcomes": None, "first_seen": None, "last_seen": None}
    lines: dict[str, object] = {"trigger_count": stats["trigger_count"], "success_rate": rate and round(rate, 2)}
    for name in ("first_seen", "last_seen"):
        time = stats[name]
        if time:
            lines[name] = time[:10]
    if outcomes:
        lines["outcomes"] = outcomes
    return lines


def _rewritten(changes: dict[str, object], text: str) -> str:
    return text and set_fields(text, changes)  # a file that was just deleted stays deleted


def _lacks_baseline(lesson: Lesson, tally: Tally) -> bool:
    counted = tally.shown or tally.successes or tally.failures
    return bool(counted or lesson["trigger_count"] or lesson["success_rate"]) and not tally.baseline


def _in_doubt(db: sqlite3.Connection, stored: dict[str, str]) -> dict[str, int]:
    """Id → file of the lessons that changed, or whose tally did, since the two were last found to agree."""
    rows = project_lessons(db, "id, file_id, agrees_with")
    uses = Counter(row[0] for row in rows)  # never update by an ambiguous id
    return {name: file_id for name, file_id, agreed in rows if agreed != stored.get(name, "{}") and uses[name] == 1}


def refresh(ws: Workspace) -> list[str]:
    db = open_index(ws)
    stored = open_history(ws).stored_tallies()
    file_ids = _in_doubt(db, stored)
    lessons = lessons_where(db, "file_id IN (SELECT value FROM json_each(?))", json.dumps(list(file_ids.values())))

    def tally_of(lesson: Lesson) -> Tally:
        return Tally(json.loads(stored.get(lesson["id"], "{}")))

    if append(ws, [_baseline(lesson) for lesson in lessons if _lacks_baseline(lesson, tally_of(lesson))]):
        stored = open_history(ws).stored_tallies()
    # Counts in a tracked file would differ from clone to clone, and conflict. `scars show` and `status` have them.
    tracked = tracked_files(ws, os.path.join(ws.memory, "lessons")) if lessons else set()
    agreeing, problems = [], []
    for lesson in lessons:
        name, tally = lesson["id"], tally_of(lesson)
        lines = _lines(summary(name, tally), lesson) if name in stored and lesson["path"] not in tracked else {}
        changes = {field: value for field, value in lines.items() if lesson.get(field) != value}
        if not changes and not _lacks_baseline(lesson, tally):
            agreeing.append((stored.get(name, "{}"), file_ids[name]))
        elif changes and ws.settings["features"]["autoStats"]:
            try:
                files.edit(ws.path(lesson["path"]), partial(_rewritten, changes))
            except (OSError, ScarsError) as error:
                problems.append(f"the stats lines of {lesson['path']} are behind: {error}")
    if agreeing:  # a file that changed meanwhile has a new id, so this cannot land on it
        with suppress(sqlite3.OperationalError), transaction(db):  # a read-only cache only costs time
            db.executemany("UPDATE lessons SET agrees_with = ? WHERE file_id = ?", agreeing)
    return problems
