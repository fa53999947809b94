"""`scars off`."""

from __future__ import annotations

import click

from scars.base import ScarsError
from scars.base.clock import DAY, UNITS, epoch, timestamp
from scars.cli._options import current_workspace, dry_run_option
from scars.cli._pipes import commit, say
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.learn import teach

LONGEST = 365 * DAY


def _end(when: str, now: float) -> float:
    amount = when[:-1].strip()
    unit = when[-1:].lower()
    if amount.isdecimal() and unit in UNITS:
        return now + min(int(amount[:12]) * UNITS[unit], LONGEST + 1)
    try:
        return epoch(when)
    except ScarsError:
        raise ScarsError(f"{when[:40]!r} is no length of time and no day; write 30m, 2h, 1w or 2027-01-09") from None


@click.command()
@click.argument("lesson_ids", metavar="ID...", nargs=-1, required=True)
@click.option("--for", "--until", "when", default="1d", metavar="WHEN", help="30m, 2h, 1w or a day. Default: 1d.")
@dry_run_option
def command(lesson_ids: tuple[str, ...], when: str, dry_run: bool) -> None:
    """Switch lessons off for a while, for you alone. No file changes, and they come back by themselves.

    \b
    Example:
      scars off 7K3Q --for 2h
    """
    ws = current_workspace()
    end = _end(when.strip(), ws.now())
    if not ws.now() < end <= ws.now() + LONGEST:
        raise ScarsError("that time must lie within the next year; `scars mark ID rejected` ends a lesson for good")
    until = timestamp(int(end))
    lessons = [one_lesson(open_index(ws), name) for name in lesson_ids]
    commit(ws, [teach.switch(lesson["id"], until) for lesson in lessons], dry_run)
    if dry_run:
        return
    for lesson in lessons:
        say(f"{lesson['id']} is off until {until}; `scars on {lesson['id']}` brings it back sooner")
