"""The stats lines in each lesson's front matter."""

from __future__ import annotations

from collections import Counter
from functools import partial

from scars.core.errors import ScarsError
from scars.core.events import present
from scars.core.formats.lesson_text import set_fields
from scars.core.ids import derive_id
from scars.store import files
from scars.store.append import append
from scars.store.history import open_history
from scars.store.index import open_index
from scars.store.lessons import is_personal, lessons_where

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.records import Event, Lesson, Record, Stats
    from scars.store.workspace import Workspace


def _baseline(lesson: Lesson) -> Event:
    """The counts that a file brings with it. Without our `outcomes` line, its rate is taken to cover every trigger."""
    shown, rate = lesson["trigger_count"] or 0, lesson["success_rate"]
    outcomes = 0 if rate is None else lesson["outcomes"] or shown
    successes = round(outcomes * (rate or 0))
    counts = {"trigger_count": shown, "successes": successes, "failures": outcomes - successes}
    days = {name: f"{day}T00:00:00Z" for name in ("first_seen", "last_seen") if (day := lesson.get(name))}
    identity = derive_id("baseline", lesson["id"], counts, days)
    return {"id": identity, "type": "lesson.baseline", "lesson": lesson["id"], **counts, **days}


def _lines(stats: Stats, lesson: Lesson) -> Record:
    rate, outcomes = stats["success_rate"], stats["successes"] + stats["failures"]
    if not outcomes and not stats["trigger_count"]:
        stale = lesson["trigger_count"] or lesson["outcomes"]  # its only events were forgotten
        return (
            {"trigger_count": 0, **dict.fromkeys(("success_rate", "outcomes", "first_seen", "last_seen"))}
            if stale
            else {}
        )
    days = present(**{name: (stats[name] or "")[:10] for name in ("first_seen", "last_seen")})
    counts = {"trigger_count": stats["trigger_count"], "success_rate": rate and round(rate, 2)}
    return counts | days | present(outcomes=outcomes or None)


def _rewritten(changes: Record, text: str) -> str:
    return text and set_fields(text, changes)  # a file that was just deleted stays deleted


def refresh(ws: Workspace) -> list[str]:
    lessons = [lesson for lesson in lessons_where(open_index(ws)) if not is_personal(lesson)]
    uses = Counter(lesson["id"] for lesson in lessons)
    lessons = [lesson for lesson in lessons if uses[lesson["id"]] == 1]  # never update by an ambiguous id
    tallies = open_history(ws).tallies()

    def lacks_baseline(lesson: Lesson) -> bool:
        tally = tallies.get(lesson["id"])
        counted = tally and (tally.shown or tally.successes or tally.failures)
        return bool(counted or lesson["trigger_count"] or lesson["success_rate"]) and not (tally and tally.baseline)

    append(ws, [_baseline(lesson) for lesson in lessons if lacks_baseline(lesson)])
    if not ws.settings["features"]["autoStats"]:
        return []
    stats, problems = open_history(ws).stats(), []
    for lesson in lessons:
        lines = _lines(stats[lesson["id"]], lesson) if lesson["id"] in stats else {}
        if changes := {name: value for name, value in lines.items() if lesson.get(name) != value}:
            try:
                files.edit(ws.path(lesson["path"]), partial(_rewritten, changes))
            except (OSError, ScarsError) as error:
                problems.append(f"the stats lines of {lesson['path']} are behind: {error}")
    return problems
