"""`scars mark`."""

from __future__ import annotations

import click

from scars.cli._options import current_workspace, dry_run_option
from scars.cli._pipes import commit
from scars.index.index import open_index
from scars.index.lookup import is_personal, one_lesson
from scars.learn import teach
from scars.workspace.workspace import personal_workspace


@click.command()
@click.argument("lesson_id", metavar="ID")
@click.argument("status", type=click.Choice(["accepted", "rejected", "superseded"], case_sensitive=False))
@click.option("--by", metavar="ID", help="The lesson that supersedes it.")
@dry_run_option
def command(lesson_id: str, status: str, by: str | None, dry_run: bool) -> None:
    """Set a lesson's status. Accepting confirms a draft, and gives a rewritten lesson a fresh start.

    \b
    Example:
      scars mark LRN-20270102-7K3Q accepted
    """
    if by and status != "superseded":
        raise click.UsageError("--by goes with superseded.")
    ws = current_workspace()
    db = open_index(ws)
    lesson = one_lesson(db, lesson_id)
    by = by and one_lesson(db, by)["id"]
    # The file of a personal lesson belongs to the personal workspace; its outcomes belong to the project.
    if is_personal(lesson) and not ws.bare and not dry_run:
        personal = personal_workspace(ws.config)
        commit(personal, [teach.verdict(personal, lesson, status, by)], dry_run)
    commit(ws, [teach.verdict(ws, lesson, status, by)], dry_run)
