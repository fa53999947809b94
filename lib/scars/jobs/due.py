"""The jobs that are due, run by a hook, so that nobody needs cron."""

from __future__ import annotations

import gc
import os
import signal
import sys
import time

from scars.base.phrases import seconds_since
from scars.hosts.launch import script_path
from scars.index.index import open_for_search
from scars.jobs.running import run_job
from scars.log.history import open_history
from scars.stats.status import JOBS, latest
from scars.workspace.locks import Lock
from scars.workspace.workspace import Workspace


def due_jobs(ws: Workspace) -> list[str]:
    """A run counts whoever started it, so what cron has done is not done again."""
    runs = latest(open_history(ws), "job.ran", "job")
    return [job for job in JOBS if job not in runs or abs(seconds_since(runs[job]["ts"], ws.now())) >= JOBS[job] * 3600]


def run_due_jobs(ws: Workspace, seconds: float) -> None:
    if ws.bare or ws.visiting or not ws.settings["jobs"]["from_hook"]:
        return
    gc.enable()
    for ending in (signal.SIGTERM, signal.SIGHUP):  # a host that quits ends its hooks, and the job must go with us
        signal.signal(ending, lambda *_: sys.exit())
    os.environ["SCARS_FROM_HOOK"] = "1"
    deadline = time.monotonic() + seconds
    with Lock(ws, "job", patient=False) as held:
        if not held:  # cron or another session is at it
            return
        for job in due_jobs(ws):
            left = deadline - time.monotonic()
            if left < seconds / 2:  # it would probably be cut short; it is still due next time
                return
            run_job(ws, script_path(f"scars-{job}"), left)
        open_for_search(ws)  # so that no tool call has to read what a checkout or an upgrade has changed
