"""`scars log`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import TYPE_CHECKING

import click

from scars.base.clock import DAY, moment, timestamp
from scars.cli._options import current_workspace
from scars.cli._pipes import emit, say, write
from scars.log import timeline

if TYPE_CHECKING:
    from scars.base.records import Event
    from scars.log.files import Entry


def _span(since: str | None, until: str | None, now: float) -> tuple[str, str]:
    """Bounds for an event's `ts` without its Z, compared as text. A day as `until` counts to its end."""
    first, last = "", "~"
    if since:
        first = timestamp(moment(since, now))[:-1]
    if until:
        end = moment(until, now)
        if ":" not in until and until[-1].isdigit():
            end += DAY - 0.001
        last = timestamp(end)[:-1]
    return first, last


def _selected(blocks: Iterator[list[Entry]], keep: Callable[[Event], bool]) -> Iterator[list[Entry]]:
    return ([entry for entry in block if keep(entry[0])] for block in blocks)


@click.command()
@click.option("--since", metavar="WHEN", help="A date, a time, or an age such as 30d. UTC unless it has an offset.")
@click.option("--until", metavar="WHEN", help="The same. A bare date includes its whole day.")
@click.option("--type", "types", multiple=True, metavar="TYPE", help="A type, or a namespace such as lesson.")
@click.option("--lesson", metavar="ID")
@click.option("--session", metavar="ID")
@click.option("--follow", "-f", is_flag=True, help="Keep printing events as they are appended.")
def command(
    since: str | None, until: str | None, types: tuple[str, ...], lesson: str | None, session: str | None, follow: bool
) -> None:
    """Print the log's events, every writer's merged by time.

    \b
    Example:
      scars log --since 30d --type lesson.outcome
    """
    ws = current_workspace()
    first, last = _span(since, until, ws.now())
    blocks = timeline.follow(ws, say) if follow else timeline.read_log(ws, say, (first[:7], last[:7]))
    namespaces = tuple(kind.rstrip(".*") + "." for kind in types)
    for asked, keep in (
        (since or until, lambda event: first <= event["ts"][:-1] <= last),
        (types, lambda event: event["type"] in types or event["type"].startswith(namespaces)),
        (lesson, lambda event: event.get("lesson") == lesson),
        (session, lambda event: event.get("session") == session),
    ):
        if asked:
            blocks = _selected(blocks, keep)
    if sys.stdout.isatty():
        emit(event for block in blocks for event, _ in block)
        return
    for block in blocks:
        if block:  # the lines as stored, less what an editor may have added
            lines = b"\n".join(map(itemgetter(1), block)).replace(b"\r", b"")
            write(lines.removeprefix(b"\xef\xbb\xbf") + b"\n")
        if follow:
            sys.stdout.buffer.flush()
