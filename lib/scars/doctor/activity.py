"""Whether hooks and jobs still run."""

from __future__ import annotations

from collections.abc import Iterator

from scars.base import ScarsError
from scars.base.clock import DAY, epoch
from scars.base.phrases import ago, seconds_since
from scars.base.records import Event
from scars.doctor.findings import Finding, Subject, note, ok, problem
from scars.doctor.registration import registered_hosts
from scars.hosts import AGENTS, NAMES, problems_of, transcripts
from scars.hosts.presence import present_hosts
from scars.log.history import open_history
from scars.stats.status import JOBS, has_recovered, latest
from scars.workspace.workspace import Workspace

RECENT = 7 * DAY
# Calls are noted once an hour, and one tool call may run long.
UNNOTED_SECONDS = 2 * 3600
HOOK_LINE = "hook-run"


def _install(host: str) -> str:
    if host in AGENTS:
        return f"run `scars setup --provider {host}`"
    return f"compare its hook with `scars install-snippet --provider {host}`"


def hooks(ws: Workspace) -> Iterator[Finding]:
    calls = latest(open_history(ws), "host.called", "host", -1)
    for host, call in sorted(calls.items()):
        yield _quiet_or_dead(ws, host, call)
    yield from _never_called(calls, registered_hosts(ws))
    yield from _failures(ws, calls)
    yield from _unrecognised_payloads(ws)
    for host in NAMES:
        for message, remedy in problems_of(host, ws.root):
            yield problem(message, remedy, host=host)


def _never_called(calls: dict[str, Event], registered: list[str]) -> Iterator[Finding]:
    if HOOK_LINE in calls:
        return
    present = present_hosts()
    for host in present:
        if host not in calls:
            remedy = "none: it calls with your next session here" if host in registered else _install(host)
            yield note(f"{host} is on this machine and has never called here", remedy, host=host)
    if not calls and not present:
        yield note("no host has called yet", "run `scars setup`")


def _failures(ws: Workspace, calls: dict[str, Event]) -> Iterator[Finding]:
    for host, failure in latest(open_history(ws), "hook.failed", "host").items():
        # A misspelt provider never calls under that name again, so nothing else would clear it.
        lasts = RECENT if host in (*NAMES, HOOK_LINE) else DAY
        if seconds_since(failure["ts"], ws.now()) >= lasts:
            continue
        message = f"the {host} hook failed {ago(failure['ts'], ws.now())}: {failure.get('error')}"
        if has_recovered(failure, calls):
            yield note(message, "none, since it has called again; `scars log --type hook` lists all", host=host)
        else:
            remedy = "`scars diagnose PROMPT` tries it by hand; this clears once it has called in a later hour"
            yield problem(message, remedy, host=host)


def _unrecognised_payloads(ws: Workspace) -> Iterator[Finding]:
    for host, event in latest(open_history(ws), "hook.unrecognised", "host").items():
        age = seconds_since(event["ts"], ws.now())
        if age >= RECENT:
            continue
        message = f"{host} sent an unrecognised payload ({event.get('event') or 'no event name'})"
        remedy = "upgrade scars if the host is new; else " + _install("NAME" if host == HOOK_LINE else host)
        level = problem if age < DAY else note
        yield level(f"{message} {ago(event['ts'], ws.now())}", remedy, host=host)


def _quiet_or_dead(ws: Workspace, host: str, call: Event) -> Finding:
    """A hook is dead when its host's transcripts go on after its last call."""
    message = f"{host} last called {ago(call['ts'], ws.now())}"
    subject: Subject = {"host": host, "last_call": call["ts"]}
    since = epoch(call["ts"]) + UNNOTED_SECONDS
    if host not in AGENTS or ws.bare or since > ws.now():
        return ok(message, **subject)
    actions = transcripts.workspace_actions(ws.root, [host], since, lambda _: None)
    later = next((action for action in actions if action.get("ts") and epoch(action["ts"]) > since), None)
    if later:
        return problem(f"{message}, but had a session here {ago(later['ts'], ws.now())}", _install(host), **subject)
    return ok(f"{message}, and has had no session here since", **subject)


def _is_overdue(run: Event, now: float) -> bool:
    """One run may be missed, and a weekend with the machine off."""
    return run["job"] in JOBS and seconds_since(run["ts"], now) > max(2 * JOBS[run["job"]] * 3600, 3 * DAY)


def jobs(ws: Workspace) -> Iterator[Finding]:
    if ws.bare:
        return
    runs = latest(open_history(ws), "job.ran", "job", -1)
    calls = latest(open_history(ws), "host.called", "host")
    # Jobs run from hooks, so in a project that is not in use they rest.
    last_use = max((epoch(call["ts"]) for call in calls.values()), default=ws.now())
    remedy = "`scars setup` has the hook run them; or use the lines of `scars install-snippet --provider cron`"
    for job, run in sorted(runs.items()):
        when = ago(run["ts"], ws.now())
        subject: Subject = {"job": job, "last_run": run["ts"]}
        if not run.get("ok"):
            program = f"scars-{job}" if job in JOBS else job
            yield problem(f"{job} failed {when}", f"run `{program}` by hand to see why", **subject)
        elif _is_overdue(run, last_use):
            yield problem(f"{job} has stopped: it last ran {when}", remedy, **subject)
        elif _is_overdue(run, ws.now()):
            yield note(f"{job} last ran {when}", "none: it runs with your next session here", **subject)
        else:
            yield ok(f"{job} ran {when}", **subject)
    never = [job for job in JOBS if job not in runs]
    if never:
        advice = "none: the hook runs them with your next sessions here" if _hook_runs_jobs(ws) else remedy
        yield note(f"never run: {', '.join(never)}", advice)


def _hook_runs_jobs(ws: Workspace) -> bool:
    try:
        return bool(ws.settings["jobs"]["from_hook"] and registered_hosts(ws))
    except ScarsError:  # the check of the settings names it
        return False
