"""`scars lessons`."""

from __future__ import annotations

import click

from scars.commands._options import current_workspace
from scars.commands._pipes import complain, emit, say
from scars.store.index import open_index
from scars.store.lessons import lessons_where, unreadable_files


@click.command()
@click.option("--state", type=click.Choice(["confirmed", "draft", "retired"]), help="Only the lessons in this state.")
def command(state: str | None) -> None:
    """Print one record for each lesson file, the personal ones included.

    \b
    Example:
      scars lessons --state draft
    """
    db = open_index(current_workspace())
    lessons = [lesson for lesson in lessons_where(db) if state in (None, lesson["state"])]
    for lesson in lessons:
        for warning in lesson["warnings"]:
            say(f"{lesson['path']}: {warning}")
    for problem in unreadable_files(db):
        complain(problem)
    emit(map(dict, lessons), "lessons")
