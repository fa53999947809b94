"""The checks behind `scars doctor`. Each is a function from a workspace to findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from scars.base import ScarsError
from scars.doctor import activity, lessons, registration, setup, storage, team
from scars.doctor.findings import Finding, problem
from scars.workspace.cache import healed
from scars.workspace.workspace import Workspace

Check = Callable[[Workspace], Iterable[Finding]]

CHECKS: dict[str, Check] = {
    "workspace": setup.workspace,
    "settings": setup.settings,
    "log": storage.log_and_cache,
    "changes": storage.changes,
    "hosts": registration.registered,
    "hooks": activity.hooks,
    "jobs": activity.jobs,
    "sources": setup.sources,
    "semantic": setup.semantic,
    "lessons": lessons.lessons,
    "memory": storage.memory,
    "team": team.left_to_you,
}


def examine(ws: Workspace) -> Iterator[Finding]:
    """A check that cannot run is a finding too, and the others go on."""
    errors: set[str] = set()
    for name, check in CHECKS.items():
        try:
            found = healed(ws, partial(_run, check, ws))
        except (ScarsError, OSError) as error:
            remedy = "put that right, then run `scars doctor` again: some checks could not run"
            found = [] if str(error) in errors else [problem(str(error), remedy)]
            errors.add(str(error))
        for finding in found:
            yield {"check": name, **finding}


def _run(check: Check, ws: Workspace) -> list[Finding]:
    return list(check(ws))
