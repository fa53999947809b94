"""Figures by lesson: how each is doing, how far it has come, and whether someone should look at it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from heapq import nlargest
from math import sqrt
from typing import NamedTuple, TypedDict

from scars.base.records import Lesson, Settings, Stats
from scars.lessons.vocabulary import STATES, look_up
from scars.log.results import is_failing, is_mostly_overridden
from scars.log.tally import summary
from scars.stats.report.fold import Facts
from scars.stats.report.trends import recent_since

ENDED = ("retired", "removed")
MAX_HISTORY = 20
Z_95 = 1.96


class Row(Stats):
    title: str
    state: str
    outcomes: int
    imported: int  # outcomes that its file brought along
    interval: tuple[float, float] | None
    mistakes: int
    missed: int  # mistakes of the last period that came with no reminder
    mostly_overridden: bool
    failing: bool
    history: list[tuple[str, str]]  # the time and result of its latest outcomes, if the page draws them


class Stages(NamedTuple):
    """Each includes the later ones. A retired lesson is in none after `lessons`."""

    captures: Counter[str]
    lessons: int
    states: Counter[str]
    confirmed: int
    memory: int
    skill: int


class FailedHook(NamedTuple):
    host: str
    failures: int
    when: str
    error: str


class FailedJob(NamedTuple):
    job: str
    when: str


class ToReview(TypedDict):
    """By cause, the most pressing first."""

    failing: list[Row]
    overridden: list[Row]
    missed: list[Row]
    drafts: list[Row]
    hooks: list[FailedHook]
    jobs: list[FailedJob]


def wilson_interval(successes: int, outcomes: int) -> tuple[float, float]:
    """The 95% interval for a success rate. Unlike the normal one, it stays wide at 2 of 2."""
    centre = (successes + Z_95**2 / 2) / (outcomes + Z_95**2)
    reach = Z_95 * sqrt(successes * (outcomes - successes) / outcomes + Z_95**2 / 4) / (outcomes + Z_95**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def lesson_rows(facts: Facts, files: Mapping[str, Lesson], settings: Settings) -> list[Row]:
    """One row for each lesson that the events name, the best evidenced first."""
    # Where the log is this workspace's own, a lesson without a file was deleted or archived.
    own_log = not files.keys().isdisjoint(facts.tallies)
    since = recent_since(facts)
    rows = []
    for lesson in sorted(facts.tallies):
        row = _row(facts, lesson, since)
        file = files.get(lesson)
        if file:
            row |= {"title": file["title"] or row["title"], "state": file["state"]}
        else:
            row["state"] = "removed" if own_log else _logged_state(facts, lesson, row["level"])
        is_live = row["state"] not in ENDED
        row["mostly_overridden"] = is_live and is_mostly_overridden(row, settings)
        row["failing"] = row["mostly_overridden"] or (is_live and is_failing(row, settings))
        rows.append(row)
    return sorted(rows, key=lambda row: (row["state"] in ENDED, -row["outcomes"], -row["trigger_count"]))


def _logged_state(facts: Facts, lesson: str, level: str) -> str:
    state = lesson in facts.marks and look_up(STATES, facts.marks[lesson][1])
    if state:
        return state
    if level != "lesson":
        return "confirmed"
    if lesson not in facts.recorded:
        return "unknown"
    return "draft" if facts.recorded[lesson][2] in ("correction", "fix", "habit") else "confirmed"


def _row(facts: Facts, lesson: str, since: str) -> Row:
    """All that the log alone tells."""
    tally = facts.tallies[lesson]
    mistakes = facts.mistakes.get(lesson, {})
    counts = summary(lesson, tally)
    outcomes = counts["successes"] + counts["failures"]
    return {
        **counts,
        "title": facts.recorded.get(lesson, ("", ""))[1] or lesson,
        "state": "unknown",
        "outcomes": outcomes,
        "imported": outcomes - tally.successes - tally.failures,
        "interval": wilson_interval(counts["successes"], outcomes) if outcomes else None,
        "mistakes": len(mistakes),
        "missed": sum(facts.was_missed(lesson, session) for session, when in mistakes.items() if when >= since),
        "mostly_overridden": False,
        "failing": False,
        "history": [],
    }


def latest_outcomes(facts: Facts, lesson: str) -> list[tuple[str, str]]:
    times = facts.outcomes.get(lesson, {}).items()
    return nlargest(MAX_HISTORY, ((when, facts.results[lesson, s]) for s, when in times))[::-1]


def path_to_skill(facts: Facts, rows: list[Row]) -> Stages:
    confirmed = [row for row in rows if row["state"] == "confirmed"]
    return Stages(
        captures=facts.captures,
        lessons=len(rows),
        states=Counter(row["state"] for row in rows),
        confirmed=len(confirmed),
        memory=sum(row["level"] != "lesson" for row in confirmed),
        skill=sum(row["level"] == "skill" for row in confirmed),
    )


def to_review(facts: Facts, rows: list[Row]) -> ToReview:
    failing = [row for row in rows if row["failing"] and not row["mostly_overridden"]]
    missed = [row for row in rows if row["missed"] and row["state"] not in (*ENDED, "draft") and not row["failing"]]
    since = recent_since(facts)
    hooks = sorted((host, last) for host, last in facts.last_hook_failure.items() if last[0] >= since)
    return {
        "failing": sorted(failing, key=lambda row: row["interval"][1] if row["interval"] else 0),
        "overridden": [row for row in rows if row["mostly_overridden"]],
        "missed": sorted(missed, key=lambda row: -row["missed"]),
        "drafts": [row for row in rows if row["state"] == "draft" and not row["failing"]],
        "hooks": [FailedHook(host, facts.hook_failures[host], *last) for host, last in hooks],
        "jobs": [FailedJob(job, when) for job, (when, failed) in sorted(facts.last_runs.items()) if failed],
    }
