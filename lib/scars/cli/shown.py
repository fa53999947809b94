"""`scars shown`."""

from __future__ import annotations

import click

from scars.cli._matches import read_matched
from scars.cli._pipes import emit
from scars.remind.shown import shown


@click.command()
def command() -> None:
    """Turn what `checklist` would print into the events that say it was shown.

    \b
    Example:
      scars scan --session s1 'plan the rollback' | scars rank | scars shown | scars append
    """
    emit(event for action in read_matched() for event in shown(action))
