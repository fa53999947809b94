"""`scars on`."""

from __future__ import annotations

import click

from scars.base import ScarsError
from scars.cli._options import current_workspace, dry_run_option
from scars.cli._pipes import commit, say
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.learn import teach
from scars.log.history import open_history
from scars.log.switches import switched_off


@click.command()
@click.argument("lesson_ids", metavar="[ID]...", nargs=-1)
@dry_run_option
def command(lesson_ids: tuple[str, ...], dry_run: bool) -> None:
    """Switch on again what `scars off` switched off: these lessons, or all.

    \b
    Example:
      scars on 7K3Q
    """
    ws = current_workspace()
    off = switched_off(open_history(ws))
    named = [one_lesson(open_index(ws), name) for name in lesson_ids]
    for lesson in named:
        if lesson["state"] == "retired":
            raise ScarsError(f"{lesson['id']} is retired; `scars mark {lesson['id']} accepted` brings it back")
    names = [lesson["id"] for lesson in named] or list(off)
    commit(ws, [teach.switch(name, None) for name in names if name in off], dry_run)
    if not dry_run:
        say(f"on: {', '.join(names)}" if names else "no lesson is switched off")
