"""The workspace at a glance: the L0 index, and its health."""

from __future__ import annotations

import os
from functools import partial

from scars.index.lookup import count_by_state, lessons_named, lessons_where, project_lessons, unreadable_files
from scars.log.history import open_history
from scars.log.results import RESULTS
from scars.log.tally import COUNTS, LEVELS
from scars.stats.abstract import abstract
from scars.stats.promotion.levels import trouble_with
from scars.stats.story_text import TREND_EVENTS, trend

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Mapping
    from typing import TypedDict

    from scars.base.records import Event, Stats
    from scars.log.history import History
    from scars.stats.abstract import Counts
    from scars.workspace.workspace import Workspace

    class JobRun(TypedDict):
        last_run: str
        ok: bool | None

    class Health(TypedDict):
        jobs: dict[str, JobRun | None]
        hosts: dict[str, dict[str, str]]  # each one's `last_call`
        counts: dict[str, int]
        problems: list[str]

    class RecentLesson(Stats):
        title: str
        failing: bool

    class Status(Health):
        root: str
        trusted: bool
        mode: str
        recent: list[RecentLesson]


JOBS = {"session-writer": 4, "lessons-writer": 24, "janitor": 24, "compact-weekly": 7 * 24}  # hours between runs
# Enough to reach back to each job's and host's last run, unless that lies months behind the others'.
RECENT_RUNS = 1000
RECENT_LESSONS = 8


def _stored(*paths: str) -> str:
    """SQL for the sum of some fields of a stored Tally."""
    return " + ".join(f"ifnull(json_extract(tally, '$.{path}'), 0)" for path in paths)


TOTALS = {
    "trigger_count": _stored("shown", "baseline[0]"),
    "pauses": _stored("pauses"),
    "successes": _stored("heeded", "unproven", "baseline[1]"),
    "failures": _stored("overridden", "repeated", "baseline[2]"),
    **{result: _stored(result) for result in RESULTS},
    **{level: f"{_stored('move[1]')} = {LEVELS.index(level)}" for level in LEVELS[1:]},
}
PLACES = {"lessons": "lessons/", "insights": "insights/ (L1)", "daily": "daily logs (L2)", "archive": "archive/"}


def _contents(ws: Workspace, db: sqlite3.Connection) -> list[str]:
    names: dict[str | None, list[str]] = {}
    inside = "instr(iif(folder = '', name, folder || '/'), ?) = 1"
    query = f"SELECT layer, folder = '', name FROM files WHERE {inside} ORDER BY name"
    for layer, is_single, name in db.execute(query, (ws.root + "/",)):
        names.setdefault(layer, []).append(os.path.relpath(name, ws.memory) if is_single else name)
    lines = [", ".join(names["memory"][:6])] if "memory" in names else []
    for layer, place in PLACES.items():
        found = names.get(layer)
        if not found:
            continue
        line = f"{place}: {len(found)} {'file' if len(found) == 1 else 'files'}"
        if layer in ("insights", "daily"):
            line += f", latest {found[-1]}"
        lines.append(line)
    return lines


def abstract_text(ws: Workspace, db: sqlite3.Connection, counts: Mapping[str, Counts]) -> str:
    lessons = project_lessons(db, "id, path, iif(id IN (SELECT id FROM superseded), 'retired', state), priority")
    look_up = partial(lessons_where, db, "id = ? COLLATE NOCASE AND path = ?")
    return abstract(lessons, look_up, counts, _contents(ws, db))


def logged_counts(history: History) -> dict[str, Counts]:
    query = f"SELECT lesson, {', '.join(TOTALS[name] for name in COUNTS)} FROM tallies"
    return {row[0]: row[1:] for row in history.db.execute(query)}


def latest(history: History, kind: str, field: str, within: int = RECENT_RUNS) -> dict[str, Event]:
    """The last event of a rare type for each value of a field, among the last `within` (-1 for all)."""
    events = history.events(type=kind, last=within)
    return {str(event.get(field)): event for event in events}


def has_recovered(failure: Event, calls: dict[str, Event]) -> bool:
    """Calls are noted once an hour, so only one in a later hour shows that the hook works again."""
    return bool(calls.get(str(failure.get("host")), failure)["ts"][:13] > failure["ts"][:13])


def recent_outcomes(history: History, lesson: str) -> list[bool]:
    return trend(history.events(type="lesson.outcome", lesson=lesson, last=TREND_EVENTS))


def _totals(history: History) -> dict[str, int]:
    """Summed in SQLite, since decoding ten thousand tallies would double the cost of `status`."""
    sums = ", ".join(f"total({term})" for term in TOTALS.values())
    return dict(zip(TOTALS, map(int, history.db.execute(f"SELECT {sums} FROM tallies").fetchone()), strict=True))


def health(ws: Workspace, db: sqlite3.Connection, history: History) -> Health:
    """Its cost does not grow with the log."""
    runs = latest(history, "job.ran", "job")
    calls = latest(history, "host.called", "host")
    problems = [f"the job {job} failed at {run['ts']}" for job, run in runs.items() if not run.get("ok")]
    for host, failure in latest(history, "hook.failed", "host", 20).items():
        if not has_recovered(failure, calls):
            problems.append(f"the {host} hook failed at {failure['ts']}: {failure.get('error')}")
    return {
        "jobs": {
            job: {"last_run": runs[job]["ts"], "ok": runs[job].get("ok")} if job in runs else None for job in JOBS
        },
        "hosts": {host: {"last_call": call["ts"]} for host, call in sorted(calls.items())},
        "counts": {
            **count_by_state(db),
            "events": history.count(),
            "pending": history.db.execute("SELECT count(*) FROM pending").fetchone()[0],
            **_totals(history),
        },
        "problems": problems + unreadable_files(db) + ws.ignored_settings,
    }


def glance(ws: Workspace, db: sqlite3.Connection) -> Status:
    """The health, and the lessons that were last at work."""
    history = open_history(ws)
    used = "SELECT lesson FROM tallies ORDER BY json_extract(tally, '$.last_seen') DESC, lesson LIMIT ?"
    recent: list[RecentLesson] = []
    for (name,) in history.db.execute(used, (RECENT_LESSONS,)).fetchall():
        stats = history.stats_of(name)
        lessons = lessons_named(db, name)
        if lessons and lessons[0]["state"] != "retired" and stats["last_seen"]:
            failing = bool(trouble_with(lessons[0], stats, ws.settings))
            recent.append(
                {**stats, "title": lessons[0]["title"], "trend": recent_outcomes(history, name), "failing": failing}
            )
    return {
        "root": ws.root,
        "trusted": ws.trusted or ws.bare,
        "mode": ws.settings["mode"]["active"],
        **health(ws, db, history),
        "recent": recent,
    }
