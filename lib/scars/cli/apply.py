"""`scars apply`."""

from __future__ import annotations

import click

from scars.cli._options import current_workspace, dry_run_option
from scars.cli._pipes import commit
from scars.log.history import open_history


@click.command()
@dry_run_option
def command(dry_run: bool) -> None:
    """Make the files agree with the log: write what is pending, then refresh stats lines and marked blocks.

    \b
    Example:
      scars expire | scars append && scars apply
    """
    ws = current_workspace()
    commit(ws, open_history(ws).pending() if dry_run else [], dry_run)
