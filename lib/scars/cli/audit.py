"""`scars audit`."""

from __future__ import annotations

import shutil
import textwrap
from typing import TYPE_CHECKING

import click

from scars.base import jsonl
from scars.base.clock import moment
from scars.base.phrases import counted
from scars.base.plain_text import plain
from scars.cli._options import any_workspace, common
from scars.cli._pipes import complain, write

if TYPE_CHECKING:
    from scars.setup.audit import Audit
    from scars.stats.recurring import Finding
    from scars.workspace.workspace import Workspace

ON_ONE_SCREEN = 4  # findings of each kind
TITLE_CHARS = 180


@click.command()
@click.option("--since", metavar="WHEN", help="Only transcripts from this time on, or this age: 2027-01-02, 30d.")
@click.option("--all", "everything", is_flag=True, help="Every finding, not only what fits on a screen.")
@click.option("--json", "as_json", is_flag=True, help="One JSON line for each finding.")
def command(since: str | None, everything: bool, as_json: bool) -> None:
    """Read this project's past sessions, and say what keeps going wrong. It changes nothing, and needs no `init`.

    It lists the errors that came back, what you had to say more than once, and which of your rules were broken: those
    of your lessons, and those that CLAUDE.md or AGENTS.md state beyond doubt.

    \b
    Example:
      scars audit --since 90d
    """
    from scars.setup.project import project_root
    from scars.workspace.workspace import Workspace, require_project

    ws = any_workspace()
    if ws.bare:
        root = project_root()
        ws = Workspace(root, common("config")) if root else require_project(ws)
    result = audited(ws, moment(since, ws.now()) if since else None)
    if as_json:
        write(b"".join(jsonl.encode(dict(finding)) + b"\n" for finding in result.findings))
    else:
        print_findings(result, None if everything else ON_ONE_SCREEN)


def audited(ws: Workspace, since: float | None = None) -> Audit:
    from scars.cli._progress import tracked
    from scars.hosts.transcripts import workspace_actions
    from scars.setup.audit import audit

    actions = workspace_actions(ws.root, None, since, complain, lambda paths: tracked(paths, "Reading sessions", 20))
    return audit(ws, actions)


def print_findings(result: Audit, limit: int | None = ON_ONE_SCREEN) -> None:
    from scars.stats.recurring import HEADINGS

    if not result.sessions and not result.findings:
        click.echo("This project has no past sessions yet. `scars audit` shows later what keeps going wrong.")
        return
    scope = f"{counted(result.sessions, 'session')} with {counted(result.calls, 'tool call')}"
    click.echo(f"In {scope}" + (":" if result.findings else ", nothing came back and no rule was broken."))
    for kind, heading in HEADINGS.items():
        found = [finding for finding in result.findings if finding["kind"] == kind]
        if found:
            click.secho(f"\n{heading}", bold=True)
        for finding in found[:limit]:
            click.echo(_line(finding))
        if limit and found[limit:]:
            click.echo(f"  and {len(found) - limit} more: scars audit --all")


def _line(finding: Finding) -> str:
    count = f"{finding['times']:>4}× in {counted(finding['sessions'], 'session'):<13}"
    width = shutil.get_terminal_size((100, 0)).columns
    title = plain(finding["title"], TITLE_CHARS)
    return textwrap.fill(title, width, initial_indent=count, subsequent_indent=" " * len(count), break_on_hyphens=False)
