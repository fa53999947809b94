"""`scars lessons`."""

from __future__ import annotations

import sys

import click

from scars.cli._options import current_workspace
from scars.cli._pipes import complain, emit, say
from scars.cli._progress import warm_up
from scars.index.index import open_index
from scars.index.lookup import lessons_where, unreadable_files


@click.command()
@click.option("--state", type=click.Choice(["confirmed", "draft", "retired"]), help="Only the lessons in this state.")
def command(state: str | None) -> None:
    """Print one record for each lesson file, the personal ones included.

    \b
    Example:
      scars lessons --state draft
    """
    ws = warm_up(current_workspace())
    db = open_index(ws)
    lessons = [lesson for lesson in lessons_where(db) if state in (None, lesson["state"])]
    for lesson in lessons:
        for warning in lesson["warnings"]:
            say(f"{lesson['path']}: {warning}")
    for problem in unreadable_files(db):
        complain(problem)
    if sys.stdout.isatty():
        from scars.log.history import open_history
        from scars.stats.status import recent_outcomes

        history = open_history(ws)
        emit(({**lesson, "trend": recent_outcomes(history, lesson["id"])} for lesson in lessons), "lessons")
    else:
        emit(map(dict, lessons), "lessons")
