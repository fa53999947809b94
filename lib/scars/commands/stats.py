"""`scars stats`."""

from __future__ import annotations

import click

from scars.commands._pipes import emit, read_records
from scars.core.stats import stats


@click.command()
def command() -> None:
    """Fold events into one record of counts for each lesson.

    \b
    Example:
      scars log --since 30d | scars stats
    """
    emit(stats(read_records()), "stats")
