"""`scars judge`."""

from __future__ import annotations

import click

from scars.cli._options import project_workspace
from scars.cli._pipes import emit, read_actions
from scars.learn.learn import outcomes


@click.command()
def command() -> None:
    """Say, from what a session did next, whether each reminder in the log helped.

    \b
    Example:
      scars transcript | scars judge | scars append
    """
    emit(outcomes(project_workspace(), read_actions()))
