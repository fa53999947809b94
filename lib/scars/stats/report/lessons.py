"""Figures by lesson: how each is doing, how far it has come, and whether someone should look at it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from heapq import nlargest
from math import sqrt

from scars.base.records import Lesson, Record, Settings
from scars.lessons.vocabulary import STATES, meaning
from scars.log import tally as stats
from scars.log.results import is_failing, is_mostly_overridden
from scars.stats.report.fold import Facts
from scars.stats.report.trends import recent_since

ENDED = ("retired", "removed")
MAX_HISTORY = 20
Z_95 = 1.96


def wilson_interval(successes: int, outcomes: int) -> tuple[float, float]:
    """The 95% interval for a success rate. Unlike the normal one, it stays wide at 2 of 2."""
    centre = (successes + Z_95**2 / 2) / (outcomes + Z_95**2)
    reach = Z_95 * sqrt(successes * (outcomes - successes) / outcomes + Z_95**2 / 4) / (outcomes + Z_95**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def lesson_rows(facts: Facts, files: Mapping[str, Lesson], settings: Settings) -> list[Record]:
    """One row for each lesson that the events name, the best evidenced first."""
    # Where the log is this workspace's own, a lesson without a file was deleted or archived.
    own_log, since = not files.keys().isdisjoint(facts.tallies), recent_since(facts)
    rows = []
    for lesson in sorted(facts.tallies):
        row = _counts(facts, lesson, since)
        if file := files.get(lesson):
            row |= {"title": file["title"] or row["title"], "state": file["state"]}
        else:
            row["state"] = "removed" if own_log else _logged_state(facts, lesson, row["level"])
        is_live = row["state"] not in ENDED
        row["mostly_overridden"] = is_live and is_mostly_overridden(row, settings)
        row["failing"] = row["mostly_overridden"] or (is_live and is_failing(row, settings))
        rows.append(row)
    return sorted(rows, key=lambda row: (row["state"] in ENDED, -row["outcomes"], -row["trigger_count"]))


def _logged_state(facts: Facts, lesson: str, level: str) -> str:
    if lesson in facts.marks and (state := meaning(STATES, facts.marks[lesson][1])):
        return state
    if level != "lesson":
        return "confirmed"
    if lesson not in facts.recorded:
        return "unknown"
    return "draft" if facts.recorded[lesson][2] in ("correction", "fix", "habit") else "confirmed"


def _counts(facts: Facts, lesson: str, since: str) -> Record:
    tally, mistakes = facts.tallies[lesson], facts.mistakes.get(lesson, {})
    record = stats.summary(lesson, tally)
    outcomes = record["successes"] + record["failures"]
    return record | {
        "title": facts.recorded.get(lesson, ("", ""))[1] or lesson,
        "outcomes": outcomes,
        "imported": outcomes - tally.successes - tally.failures,
        "interval": wilson_interval(record["successes"], outcomes) if outcomes else None,
        "mistakes": len(mistakes),
        "missed": sum(facts.missed[lesson, session] for session, when in mistakes.items() if when >= since),
    }


def latest_outcomes(facts: Facts, lesson: str) -> list[tuple[str, str]]:
    times = facts.outcomes.get(lesson, {}).items()
    return nlargest(MAX_HISTORY, ((when, facts.results[lesson, s]) for s, when in times))[::-1]


def path_to_skill(facts: Facts, rows: list[Record]) -> Record:
    """Each stage includes the later ones. A retired lesson is in none but the first."""
    confirmed = [row for row in rows if row["state"] == "confirmed"]
    return {
        "captures": facts.captures,
        "lessons": len(rows),
        "states": Counter(row["state"] for row in rows),
        "confirmed": len(confirmed),
        "memory": sum(row["level"] != "lesson" for row in confirmed),
        "skill": sum(row["level"] == "skill" for row in confirmed),
    }


def to_review(facts: Facts, rows: list[Record]) -> dict[str, list[Record]]:
    """By cause, the most pressing first."""
    failing = [row for row in rows if row["failing"] and not row["mostly_overridden"]]
    missed = [row for row in rows if row["missed"] and row["state"] not in (*ENDED, "draft") and not row["failing"]]
    since = recent_since(facts)
    hooks = sorted((host, last) for host, last in facts.last_hook_failure.items() if last[0] >= since)
    return {
        "failing": sorted(failing, key=lambda row: row["interval"][1]),
        "overridden": [row for row in rows if row["mostly_overridden"]],
        "missed": sorted(missed, key=lambda row: -row["missed"]),
        "drafts": [row for row in rows if row["state"] == "draft" and not row["failing"]],
        "hooks": [{"host": h, "count": facts.hook_failures[h], "when": w, "error": e} for h, (w, e) in hooks],
        "jobs": [{"job": job, "when": when} for job, (when, failed) in sorted(facts.last_runs.items()) if failed],
    }
