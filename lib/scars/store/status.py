"""The workspace at a glance: the L0 index, and its health."""

from __future__ import annotations

import os

from scars.core.abstract import abstract
from scars.store.history import open_history
from scars.store.index import open_index
from scars.store.lessons import count_by_state, is_personal, lessons_where, unreadable_files
from scars.store.sweep import layer_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.core.records import Event, Record, Stats
    from scars.store.workspace import Workspace

JOBS = ("session-writer", "lessons-writer", "janitor", "compact-weekly")
# Enough to reach back to each job's and host's last run, unless that lies months behind the others'.
RECENT_RUNS = 1000
PLACES = {"lessons": "lessons/", "insights": "insights/ (L1)", "daily": "daily logs (L2)", "archive": "archive/"}


def _contents(ws: Workspace, db: sqlite3.Connection) -> list[str]:
    names: dict[str | None, list[str]] = {}
    for folder, name in db.execute("SELECT folder, name FROM files ORDER BY name"):
        if (path := os.path.join(folder, name)).startswith(ws.root + "/"):
            names.setdefault(layer_of(ws, path), []).append(os.path.relpath(path, ws.memory) if not folder else name)
    lines = [", ".join(names["memory"][:6])] if "memory" in names else []
    for layer, place in PLACES.items():
        if found := names.get(layer):
            latest = f", latest {found[-1]}" if layer in ("insights", "daily") else ""
            lines.append(f"{place}: {len(found)} file{'s' * (len(found) > 1)}{latest}")
    return lines


def abstract_text(ws: Workspace, stats: dict[str, Stats]) -> str:
    db = open_index(ws)
    lessons = [lesson for lesson in lessons_where(db) if not is_personal(lesson)]
    return abstract(lessons, stats, _contents(ws, db))


def _latest(events: list[Event], field: str) -> dict[str, Event]:
    return {str(event.get(field)): event for event in events}


def health(ws: Workspace) -> Record:
    db, history = open_index(ws), open_history(ws)
    runs = _latest(history.events(type="job.ran", last=RECENT_RUNS), "job")
    calls = _latest(history.events(type="host.called", last=RECENT_RUNS), "host")
    stats = history.stats().values()
    problems = [f"the job {job} failed at {run['ts']}" for job, run in runs.items() if not run.get("ok")]
    for failure in _latest(history.events(type="hook.failed", last=20), "host").values():
        if failure["ts"][:13] >= calls.get(str(failure.get("host")), failure)["ts"][:13]:
            problems.append(f"the {failure.get('host')} hook failed at {failure['ts']}: {failure.get('error')}")
    return {
        "jobs": {
            job: {"last_run": runs[job]["ts"], "ok": runs[job].get("ok")} if job in runs else None for job in JOBS
        },
        "hosts": {host: {"last_call": call["ts"]} for host, call in sorted(calls.items())},
        "counts": {
            **count_by_state(db),
            "events": history.count(),
            "pending": len(history.pending()),
            **{
                name: sum(record[name] for record in stats)
                for name in ("trigger_count", "pauses", "successes", "failures")
            },
        },
        "problems": problems + unreadable_files(db) + ws.ignored_settings,
    }
