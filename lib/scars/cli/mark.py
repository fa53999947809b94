"""`scars mark`."""

from __future__ import annotations

import click

from scars.base import ScarsError
from scars.cli._options import current_workspace, dry_run_option
from scars.cli._pipes import commit
from scars.index.index import open_index
from scars.index.lookup import is_personal, one_lesson
from scars.learn import teach
from scars.workspace.workspace import personal_workspace


@click.command()
@click.argument("lesson_ids", metavar="ID...", nargs=-1, required=True)
@click.argument("status", type=click.Choice(["accepted", "rejected", "superseded"], case_sensitive=False))
@click.option("--by", metavar="ID", help="The lesson that supersedes them.")
@dry_run_option
def command(lesson_ids: tuple[str, ...], status: str, by: str | None, dry_run: bool) -> None:
    """Set the status of lessons. Accepting confirms a draft, and gives a rewritten lesson a fresh start.

    \b
    Examples:
      scars mark LRN-20270102-7K3Q accepted
      scars mark 7K3Q M2XA 91PD rejected
    """
    if by and status != "superseded":
        raise click.UsageError("--by goes with superseded.")
    ws = current_workspace()
    db = open_index(ws)
    # All are looked up first, so that one wrong id marks none.
    named = [one_lesson(db, name) for name in lesson_ids]
    lessons = {lesson["id"]: lesson for lesson in named}
    by = by and one_lesson(db, by)["id"]
    if by in lessons:
        raise ScarsError("a lesson cannot supersede itself; name the one that replaces it")
    # The file of a personal lesson belongs to the personal workspace; its outcomes belong to the project.
    own = [lesson for lesson in lessons.values() if is_personal(lesson)]
    if own and not ws.bare and not dry_run:
        personal = personal_workspace(ws.config)
        commit(personal, [teach.verdict(personal, lesson, status, by) for lesson in own], dry_run)
    commit(ws, [teach.verdict(ws, lesson, status, by) for lesson in lessons.values()], dry_run)
