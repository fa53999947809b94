"""`scars doctor`."""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from scars.base import ScarsError
from scars.base.phrases import counted
from scars.cli._options import any_workspace
from scars.cli._pipes import emit
from scars.cli._progress import warm_up

if TYPE_CHECKING:
    from scars.doctor.findings import Finding


def _print(findings: list[Finding], problems: int) -> None:
    from scars.cli._terminal import cell, print_line, print_section, word

    rows: list[tuple[object, ...]] = []
    for finding in findings:
        rows.append((word(finding["level"]), finding["check"], finding["message"]))
        if finding["remedy"]:
            rows.append(("", "", cell(f"→ {finding['remedy']}", "cyan")))
    print_section("", rows)
    print_line(f"{counted(problems, 'problem')}." if problems else "No problems.", "bold")


@click.command()
def command() -> None:
    """Check the workspace, settings, cache, log, hooks, jobs, sources, lessons and memory.

    Each finding has a level (ok, note or problem) and a remedy. A hook counts as dead when its host's transcripts go on
    after its last call. The exit status is 1 if there is a problem.

    \b
    Example:
      scars doctor | jq -r 'select(.level == "problem") | .message, .remedy'
    """
    from scars.doctor import examine

    ws = any_workspace()
    with suppress(ScarsError, OSError):  # only for the progress bar; the checks name what goes wrong
        warm_up(ws)
    findings = list(examine(ws))
    problems = sum(finding["level"] == "problem" for finding in findings)
    if sys.stdout.isatty():
        _print(findings, problems)
    else:
        emit(findings)
    sys.exit(1 if problems else 0)
