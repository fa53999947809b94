"""Figures over time: mistakes and pauses by week, and injected text by session."""

from __future__ import annotations

from collections import Counter
from datetime import date, timedelta
from heapq import nlargest
from math import ceil
from statistics import median_low

from scars.base.records import Record
from scars.stats.report.fold import UNDATED, Facts

MAX_WEEKS = 52
MAX_SESSIONS = 60
PERIOD_DAYS = 28


def weekly(facts: Facts) -> Record:
    """Weeks start on Monday, in UTC, and end with the last event's: the page does not depend on a clock."""
    days = {name: Counter[str]() for name in ("reminded", "missed", "pauses", "sessions")}
    days["sessions"].update(when[:10] for when in facts.sessions.values())
    days["pauses"].update(when[:10] for when in facts.pauses.values())
    for lesson, times in facts.mistakes.items():
        for session, when in times.items():
            days["missed" if facts.missed[lesson, session] else "reminded"][when[:10]] += 1
    figures: Record = {
        "mistakes": days["reminded"].total() + days["missed"].total(),
        "pauses": days["pauses"].total(),
        "undated": sum(counts[UNDATED] for name, counts in days.items() if name != "sessions"),
        "weeks": [],
    }
    if not facts.days:
        return figures
    first, last = date.fromisoformat(min(facts.days)), date.fromisoformat(max(facts.days))

    def counted(start: date, length: int) -> dict[str, int]:
        span = [str(start + timedelta(n)) for n in range(min(length, (last - start).days + 1))]
        return {name: sum(counts[day] for day in span) for name, counts in days.items()}

    monday = last - timedelta(last.weekday())
    count = ((monday - first).days + 6) // 7 + 1
    starts = [monday - timedelta(weeks=back) for back in reversed(range(min(count, MAX_WEEKS)))]
    figures |= {"weeks": [{"start": start, **counted(start, 7)} for start in starts], "earlier": count - len(starts)}
    figures |= {"first": first, "last": last, "partial": last.weekday() < 6}
    # Only two whole periods can be compared.
    if (last - first).days + 1 >= 2 * PERIOD_DAYS:
        for name, back in (("recent", 1), ("before", 2)):
            figures[name] = counted(last - timedelta(back * PERIOD_DAYS - 1), PERIOD_DAYS)
    return figures


def recent_since(facts: Facts) -> str:
    """The first day of the log's last period."""
    return str(date.fromisoformat(max(facts.days)) - timedelta(PERIOD_DAYS - 1)) if facts.days else ""


def injected(facts: Facts) -> Record:
    totals = sorted(map(sum, facts.chars.values()))
    latest = nlargest(MAX_SESSIONS, ((when, session) for session, when in facts.sessions.items()))
    return {
        "sessions": len(totals),
        "unmeasured": facts.unmeasured,
        "median": median_low(totals) if totals else None,
        "high": totals[ceil(0.95 * len(totals)) - 1] if totals else None,
        "most": totals[-1] if totals else None,
        "by_source": [sum(counts[source] for counts in facts.chars.values()) for source in range(3)],
        "latest": [{"when": when, "chars": facts.chars[session]} for when, session in reversed(latest)],
    }


def axis_top(highest: int) -> int:
    """A round, even number at or above the highest bar, so that the middle gridline is whole too."""
    scale: int = 10 ** max(0, len(str(highest)) - 2)
    return next(top * scale for top in (2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 50, 60, 80, 100) if top * scale >= highest)
