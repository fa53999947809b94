"""`scars journal`."""

from __future__ import annotations

import click

from scars.cli._options import project_workspace
from scars.cli._pipes import emit, read_actions
from scars.memory.journal import journal


@click.command()
def command() -> None:
    """Actions → daily-log events: what was asked, changed and failed, and how the agent concluded.

    Scheduled sessions and tool output are left out. Runs may overlap: an event's id comes from its action.

    \b
    Example:
      scars transcript | scars journal | scars append && scars apply
    """
    ws = project_workspace()
    emit(journal(read_actions(), ws.now(), ws.root), "journal")
