"""`scars stats`."""

from __future__ import annotations

import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from scars.cli._pipes import emit, read_events
from scars.log.tally import stats
from scars.stats.story_text import TREND_EVENTS, trend

if TYPE_CHECKING:
    from scars.base.records import Event, Stats


def _with_trends() -> list[Stats]:
    latest: defaultdict[str, deque[Event]] = defaultdict(lambda: deque(maxlen=TREND_EVENTS))

    def events() -> Iterator[Event]:
        for event in read_events():
            if event.get("type") == "lesson.outcome":
                latest[str(event.get("lesson"))].append(event)
            yield event

    return [record | {"trend": trend(latest[record["lesson"]])} for record in stats(events())]


@click.command()
def command() -> None:
    """Fold events into one record of counts for each lesson.

    \b
    Example:
      scars log --since 30d | scars stats
    """
    emit(_with_trends() if sys.stdout.isatty() else stats(read_events()), "stats")
