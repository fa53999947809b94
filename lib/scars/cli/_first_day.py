"""What `scars setup` does in the current project: `init`, its notes, its old sessions, and then the findings."""

from __future__ import annotations

import click

from scars.base.phrases import counted
from scars.cli import import_
from scars.cli._pipes import commit
from scars.cli.audit import audited, print_findings
from scars.cli.init import initialise
from scars.learn import importing
from scars.workspace.workspace import Workspace

FILES_NAMED = 3


def start_project(root: str, yes: bool) -> None:
    click.echo()
    ws = initialise(root)
    _offer_import(ws, yes)
    result = audited(ws)
    learned = [event for event in commit(ws, result.events, dry_run=False) if event["type"] == "lesson.recorded"]
    click.echo()
    print_findings(result)
    if learned:
        click.echo(f"\nLearned {counted(len(learned), 'lesson')} from these sessions; `scars lessons` lists them.")


def _offer_import(ws: Workspace, yes: bool) -> None:
    paths = importing.instruction_files(ws.root) + importing.usual_places(ws.root)
    if not paths:
        return
    names = ", ".join(ws.relative(path) for path in paths[:FILES_NAMED])
    if paths[FILES_NAMED:]:
        names += f" and {len(paths) - FILES_NAMED} more"
    if yes or click.confirm(f"Import the lessons and rules in {names}?", default=True):
        context = click.get_current_context()
        context.meta["root"] = ws.root
        context.invoke(import_.command)
