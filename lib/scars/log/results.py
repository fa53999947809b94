"""What an outcome says, and what a lesson's outcomes add up to."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Literal

    from scars.base.records import Event, Lesson, Settings, Stats

# One outcome counts for each lesson and session: the one that comes last here.
RESULTS = ("unproven", "heeded", "overridden", "repeated")
SUCCESSES = ("unproven", "heeded")
OUR_ORIGINS = ("trap", "correction", "habit", "instruction", "fix")


def result_of(outcome: Event) -> str:
    """Version 0.1 named no result, and its `judge` (which set `ref`) took any call that went ahead for a success."""
    success = outcome["success"]
    if success is False:
        return "overridden" if outcome.get("result") == "overridden" else "repeated"
    if success is not True:
        raise TypeError("`success` must be true or false")
    return "unproven" if "ref" in outcome and "result" not in outcome else "heeded"


def worse(one: str | None, other: str) -> str:
    return max(one or other, other, key=RESULTS.index)


def by_session(outcomes: Iterable[Event]) -> dict[str, str]:
    """One lesson's results, in the order of each session's first outcome. With no session, an outcome stands alone."""
    results: dict[str, str] = {}
    for number, outcome in enumerate(outcomes):
        if type(outcome.get("success")) is bool:
            session = str(outcome.get("session") or outcome.get("id") or number)
            results[session] = worse(results.get(session), result_of(outcome))
    return results


def _since_review(stats: Stats, name: Literal["successes", "failures", "overridden"]) -> int:
    """Stats that come through a pipe may lack a count."""
    reviewed = stats["reviewed"].get(name, 0) if "reviewed" in stats else 0
    return max(0, stats.get(name, 0) - reviewed)


def is_failing(stats: Stats, settings: Settings) -> bool:
    """Whether the outcomes since the lesson was last accepted are many enough, and too poor."""
    successes = _since_review(stats, "successes")
    outcomes = successes + _since_review(stats, "failures")
    limits = settings["settings"]
    return bool(outcomes >= max(1, limits["minOutcomes"]) and successes / outcomes < limits["minSuccessRate"])


def is_mostly_overridden(stats: Stats, settings: Settings) -> bool:
    failures = _since_review(stats, "failures")
    overridden = min(failures, _since_review(stats, "overridden"))
    outcomes = _since_review(stats, "successes") + failures
    return bool(overridden >= max(1, settings["expire"]["draft_overruled"]) and 2 * overridden > outcomes)


def is_overruled(lesson: Lesson, stats: Stats, settings: Settings) -> bool:
    """Whether it has stopped pausing. What a person wrote or accepted never does: it waits for them in `review`."""
    if lesson["origin"] not in OUR_ORIGINS or lesson["status"] == "accepted":
        return False
    if lesson["state"] == "draft":  # heeding would have confirmed it, so these were calls that went ahead
        went_ahead = stats["unproven"]
        stats = stats.copy()
        stats["failures"] += went_ahead
        stats["overridden"] += went_ahead
        stats["successes"] -= went_ahead
    return is_mostly_overridden(stats, settings)
