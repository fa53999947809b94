"""Which daily logs are due for a digest, and the digest.written event that covers them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date, timedelta

from scars.base.ids import derive_id
from scars.base.records import Event
from scars.markdown.dates import read_day

DAILY_LOG = re.compile(r"(?:daily/)?(\d{4}-\d\d-\d\d|\d{8})(?:[-_ T][^/]*)?\.(?i:md)")
INSIGHTS = "insights"  # in the memory folder


def log_day(path: str, folder: str) -> str | None:
    """A leading date marks a log; a trailing one marks a report, which is left alone."""
    if not path.startswith(f"{folder}/"):
        return None
    found = DAILY_LOG.fullmatch(path, len(folder) + 1)
    return found and read_day(found[1])


def _week(day: date) -> str:
    return f"{day.isocalendar().year}-W{day.isocalendar().week:02}"


def due_weeks(days: dict[str, str], digests: list[Event], today: str) -> dict[str, list[str]]:
    """The paths of `days` by ISO week, for the weeks that have reached their Sunday.

    A digest made on a Sunday cannot hold that day's log, which therefore joins the next week's.
    """
    digested = {event.get("week") for event in digests}
    weeks: dict[str, list[str]] = {}
    for path, written in sorted(days.items(), key=lambda pair: pair[::-1]):
        if written >= today:
            continue
        day = date.fromisoformat(written)
        if day.isoweekday() == 7 and _week(day) in digested:
            day += timedelta(1)
        if (day + timedelta(7 - day.isoweekday())).isoformat() <= today:
            weeks.setdefault(_week(day), []).append(path)
    return weeks


def _free_path(stem: str, taken: Iterable[str]) -> str:
    names = {path.lower() for path in taken}
    path, number = f"{stem}.md", 1
    while path.lower() in names:
        number += 1
        path = f"{stem}-{number}.md"
    return path


def digest_event(week: str, checksums: dict[str, str], markdown: str, taken: Iterable[str], folder: str) -> Event:
    """`taken` holds the digests' paths: logs that turn up late get a second digest, never a rewritten one."""
    event: Event = {"type": "digest.written", "week": week, "sources": list(checksums)}
    if markdown:
        event |= {"file": _free_path(f"{folder}/{INSIGHTS}/{week}", taken), "markdown": markdown}
    return {"id": derive_id("digest", week, *checksums.items())} | event
