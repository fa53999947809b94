"""`scars promote`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

import click

from scars.base import ScarsError
from scars.cli._options import project_workspace
from scars.cli._pipes import emit, read_records, say
from scars.stats.promotion.decide import promoter

if TYPE_CHECKING:
    from scars.base.records import Event, Record, Stats


def _checked(record: Record) -> Stats:
    stats = {"failures": 0, **record}
    counts = (stats.get("successes"), stats["failures"], stats.get("unproven", 0))
    if not isinstance(stats.get("lesson"), str) or any(type(count) is not int for count in counts):
        raise ScarsError("not a lesson's stats; put `scars stats` before `scars promote`")
    return cast("Stats", stats)


@click.command()
@click.option("--quiet", is_flag=True, help="Do not say where each lesson stands.")
def command(quiet: bool) -> None:
    """Move lessons to memory and on to skills, or back, and say how far each is from its next step.

    \b
    Example:
      scars log | scars stats | scars promote | scars append && scars apply
    """
    decide = promoter(project_workspace())

    def moves() -> Iterator[Event]:
        for stats in read_records(_checked):
            event, standing = decide(stats)
            if not quiet:
                say(f"{stats['lesson']}: {standing}")
            if event:
                yield event

    emit(moves())
