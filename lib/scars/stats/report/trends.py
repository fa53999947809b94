"""Figures over time: mistakes and pauses by week, and injected text by session."""

from __future__ import annotations

from collections import Counter
from datetime import date, timedelta
from heapq import nlargest
from math import ceil
from statistics import median_low
from typing import NamedTuple, TypedDict

from scars.stats.report.fold import UNDATED, Facts

MAX_WEEKS = 52
MAX_SESSIONS = 60
PERIOD_DAYS = 28


class Period(NamedTuple):
    start: date
    reminded: int  # mistakes that came back although their lesson was shown
    missed: int
    pauses: int
    sessions: int


class Weekly(TypedDict, total=False):
    mistakes: int
    pauses: int
    undated: int
    weeks: list[Period]
    earlier: int  # weeks that are left out
    first: date
    last: date
    partial: bool  # the last week is not over
    recent: Period
    before: Period


class Injection(NamedTuple):
    when: str
    chars: list[int]  # by source


class Injected(TypedDict):
    """In characters a session."""

    sessions: int
    unmeasured: int
    median: int | None
    high: int | None
    most: int | None
    by_source: list[int]
    latest: list[Injection]


def weekly(facts: Facts) -> Weekly:
    """Weeks start on Monday, in UTC, and end with the last event's: the page does not depend on a clock."""
    days = {name: Counter[str]() for name in ("reminded", "missed", "pauses", "sessions")}
    days["sessions"].update(when[:10] for when in facts.sessions.values())
    days["pauses"].update(when[:10] for when in facts.pauses.values())
    for lesson, times in facts.mistakes.items():
        for session, when in times.items():
            days["missed" if facts.missed[lesson, session] else "reminded"][when[:10]] += 1
    figures: Weekly = {
        "mistakes": days["reminded"].total() + days["missed"].total(),
        "pauses": days["pauses"].total(),
        "undated": sum(counts[UNDATED] for name, counts in days.items() if name != "sessions"),
        "weeks": [],
    }
    if not facts.days:
        return figures
    first = date.fromisoformat(min(facts.days))
    last = date.fromisoformat(max(facts.days))

    def counted(start: date, length: int) -> Period:
        span = [str(start + timedelta(n)) for n in range(min(length, (last - start).days + 1))]
        return Period(start, **{name: sum(counts[day] for day in span) for name, counts in days.items()})

    monday = last - timedelta(last.weekday())
    count = ((monday - first).days + 6) // 7 + 1
    starts = [monday - timedelta(weeks=back) for back in reversed(range(min(count, MAX_WEEKS)))]
    figures |= {"weeks": [counted(start, 7) for start in starts], "earlier": count - len(starts)}
    figures |= {"first": first, "last": last, "partial": last.weekday() < 6}
    # Only two whole periods can be compared.
    if (last - first).days + 1 >= 2 * PERIOD_DAYS:
        figures["recent"] = counted(last - timedelta(PERIOD_DAYS - 1), PERIOD_DAYS)
        figures["before"] = counted(last - timedelta(2 * PERIOD_DAYS - 1), PERIOD_DAYS)
    return figures


def recent_since(facts: Facts) -> str:
    """The first day of the log's last period."""
    return str(date.fromisoformat(max(facts.days)) - timedelta(PERIOD_DAYS - 1)) if facts.days else ""


def injected(facts: Facts) -> Injected:
    totals = sorted(map(sum, facts.chars.values()))
    latest = nlargest(MAX_SESSIONS, ((when, session) for session, when in facts.sessions.items()))
    return {
        "sessions": len(totals),
        "unmeasured": facts.unmeasured,
        "median": median_low(totals) if totals else None,
        "high": totals[ceil(0.95 * len(totals)) - 1] if totals else None,
        "most": totals[-1] if totals else None,
        "by_source": [sum(counts[source] for counts in facts.chars.values()) for source in range(3)],
        "latest": [Injection(when, facts.chars[session]) for when, session in reversed(latest)],
    }


def axis_top(highest: int) -> int:
    """A round, even number at or above the highest bar, so that the middle gridline is whole too."""
    scale: int = 10 ** max(0, len(str(highest)) - 2)
    return next(top * scale for top in (2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 50, 60, 80, 100) if top * scale >= highest)
