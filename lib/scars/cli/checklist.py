"""`scars checklist`."""

from __future__ import annotations

import click

from scars.cli._matches import read_matched
from scars.cli._pipes import write
from scars.remind.checklist import checklist


@click.command()
def command() -> None:
    """Print each action's matches and hits as the text that an agent reads; nothing where there are none.

    \b
    Example:
      scars scan --action write --target openclaw.json | scars rank | scars checklist
    """
    for text in filter(None, map(checklist, read_matched())):
        write(f"{text}\n".encode())
