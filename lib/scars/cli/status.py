"""`scars status`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from scars.base.phrases import ago, counted
from scars.cli._options import current_workspace
from scars.cli._pipes import emit
from scars.cli._progress import warm_up
from scars.index.index import open_index
from scars.stats.status import glance
from scars.stats.story_text import results_in_words

if TYPE_CHECKING:
    from scars.stats.status import Status
    from scars.workspace.workspace import Workspace


def _summary(status: Status, now: float) -> dict[str, str]:
    counts = status["counts"]
    hosts = [f"{host} {ago(call['last_call'], now)}" for host, call in status["hosts"].items()]
    jobs = [f"{job} {ago(run['last_run'], now)}" for job, run in status["jobs"].items() if run]
    drafts = counted(counts["draft"], "draft")
    events = counted(counts["events"], "event")
    if counts["pending"]:
        events += f", {counts['pending']:,} not applied"
    return {
        "mode": status["mode"],
        "lessons": f"{counts['confirmed']:,} confirmed, {drafts}, {counts['retired']:,} retired",
        "promoted": f"{counts['memory']:,} to memory, {counts['skill']:,} to skills",
        "shown": f"{counted(counts['trigger_count'], 'reminder')}, of which {counts['pauses']:,} paused a call",
        "outcomes": results_in_words(counts) or "none yet",
        "log": events,
        "hooks": ", ".join(hosts) or "none has called yet",
        "jobs": ", ".join(jobs) or "none has run yet",
    }


def _advice(status: Status, ws: Workspace) -> list[tuple[str, str]]:
    from scars.doctor.registration import registered_hosts

    counts = status["counts"]
    no_job_ran = not any(status["jobs"].values())
    needs_cron = no_job_ran and not ws.settings["jobs"]["from_hook"]
    needs_setup = not status["hosts"] and not registered_hosts(ws)
    needs_review = counts["draft"] or any(lesson["failing"] for lesson in status["recent"])
    steps = (
        (not status["trusted"], "scars init", "hooks ignore this workspace until then"),
        (status["problems"], "scars doctor", "gives the remedy for each problem"),
        (counts["pending"], "scars apply", "makes the files agree with the log"),
        (needs_setup, "scars setup", "registers the hook with your agents"),
        (needs_cron, "scars install-snippet --provider cron", "prints the jobs' crontab"),
        (not counts["confirmed"] + counts["draft"], "scars add", "writes a first lesson"),
        (needs_review, "scars review", "settles drafts and failing lessons"),
    )
    return [(line, why) for due, line, why in steps if due]


def _print(status: Status, ws: Workspace) -> None:
    from scars.cli._terminal import cell, percent, print_line, print_section, trend, word

    print_line(status["root"], "bold")
    print_section("", _summary(status, ws.now()).items())
    recent = []
    for lesson in status["recent"]:
        warning = word("failing" if lesson["failing"] else "")
        rate = percent(lesson["success_rate"])
        recent.append((lesson["lesson"], rate, trend(lesson["trend"]), warning, lesson["title"]))
    print_section("Last at work", recent, wrap=False)
    print_section("Problems", [(cell(problem, "red"),) for problem in status["problems"][:10]])
    print_section("Next", [(cell(line, "cyan"), why) for line, why in _advice(status, ws)])


@click.command()
def command() -> None:
    """Show the lessons, how they fare, and when hooks and jobs last ran. In a pipe it prints one record.

    \b
    Example:
      scars status | jq .counts
    """
    ws = warm_up(current_workspace())
    status = glance(ws, open_index(ws))
    if sys.stdout.isatty():
        _print(status, ws)
    else:
        emit([status])
