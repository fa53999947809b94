"""`scars outcome`."""

from __future__ import annotations

import click

from scars.cli._options import current_workspace, dry_run_option
from scars.cli._pipes import commit
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.learn import teach


@click.command()
@click.argument("lesson_id", metavar="ID")
@click.option("--success", is_flag=True, help="The lesson helped.")
@click.option("--failure", is_flag=True, help="The mistake was made all the same.")
@dry_run_option
def command(lesson_id: str, success: bool, failure: bool, dry_run: bool) -> None:
    """Record that a lesson helped, or did not. It counts as a session of its own.

    \b
    Example:
      scars outcome LRN-20270102-7K3Q --success
    """
    if success == failure:
        raise click.UsageError("Give either --success or --failure.")
    ws = current_workspace()
    commit(ws, [teach.outcome(one_lesson(open_index(ws), lesson_id), success)], dry_run)
