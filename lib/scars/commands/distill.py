"""`scars distill`."""

from __future__ import annotations

import click

from scars.commands._options import project_workspace
from scars.commands._pipes import emit, read_records
from scars.loop.distill import distill


@click.command()
def command() -> None:
    """Turn triggers into drafts and raw captures. A mistake that has a lesson already strengthens that one.

    \b
    Example:
      scars log --type trigger.detected | scars distill | scars append && scars apply
    """
    emit(distill(project_workspace(), read_records()))
