"""`scars stats`."""

from __future__ import annotations

import sys

import click

from scars.cli._pipes import emit, read_records
from scars.log.tally import by_lesson, fold, stats, summary
from scars.stats.story_text import trend


@click.command()
def command() -> None:
    """Fold events into one record of counts for each lesson.

    \b
    Example:
      scars log --since 30d | scars stats
    """
    if sys.stdout.isatty():
        verdicts: dict[str, bool] = {}
        tallies, outcomes = sorted(fold(read_records(), {}, verdicts).items()), by_lesson(verdicts)
        emit((summary(name, tally) | {"trend": trend(outcomes.get(name, {}))} for name, tally in tallies), "stats")
    else:
        emit(stats(read_records()), "stats")
