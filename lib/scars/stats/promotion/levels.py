"""Which level a lesson's outcomes have earned it, and what its next step needs."""

from __future__ import annotations

from scars.base.ids import derive_id
from scars.index.lookup import is_personal
from scars.log.results import is_failing, is_mostly_overridden, is_overruled
from scars.log.tally import LEVELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, Settings, Stats

UNPROMOTED_ORIGINS = {
    "trap": "it is a trap, which is a fact of this machine, so it is not promoted",
    "instruction": "it comes from a file that the host loads anyway, so it is not promoted",
}


def obstacle(lesson: Lesson) -> str | None:
    """Why no number of successes would promote this lesson."""
    if lesson["state"] == "retired":
        return "it is retired, and never fires"
    if lesson["state"] == "draft":
        return f"it is a draft; `scars mark {lesson['id']} accepted` confirms it"
    if is_personal(lesson):  # nothing of it may enter a project's files
        return "it is personal, so it applies in every project and is promoted in none"
    return UNPROMOTED_ORIGINS.get(lesson["origin"] or "")


def _proven(stats: Stats) -> int:
    return max(0, int(stats["successes"] - stats.get("unproven", 0)))


def _rate(successes: int, stats: Stats) -> float:
    return float(successes / max(1, successes + stats["failures"]))


def _bar(level: str, settings: Settings) -> tuple[int, float]:
    """The successes and the rate that a level takes."""
    bars = settings["promote"]
    if level == "skill":
        return bars["skill_successes"], bars["skill_rate"]
    return bars["memory_successes"], bars["memory_rate"]


def _reached(successes: int, stats: Stats, settings: Settings) -> int:
    """The index in LEVELS of the highest level whose bar is met."""
    for level in reversed(LEVELS[1:]):
        needed, least_rate = _bar(level, settings)
        if successes >= needed and _rate(successes, stats) >= least_rate:
            return LEVELS.index(level)
    return 0


def earned_level(stats: Stats, settings: Settings) -> str:
    """An unproven success keeps a level that the lesson has, and earns it no new one."""
    kept = min(LEVELS.index(stats["level"]), _reached(stats["successes"], stats, settings))
    return LEVELS[max(kept, _reached(_proven(stats), stats, settings))]


def progress(stats: Stats, settings: Settings) -> str:
    """How far a lesson is from its next level."""
    level = earned_level(stats, settings)
    if level == "skill":
        return "it has earned a skill, the last step"
    goal = LEVELS[LEVELS.index(level) + 1]
    needed, least_rate = _bar(goal, settings)
    text = f"{min(_proven(stats), needed)} of {needed} successes towards {goal}"
    rate = _rate(_proven(stats), stats)
    if stats["failures"] and rate < least_rate:
        text += f"; its rate is {rate:.2f} and must be {least_rate}"
    if stats.get("unproven"):
        text += f"; {stats['unproven']} more from version 0.1 are unproven"
    return text


def next_step(lesson: Lesson, stats: Stats, settings: Settings) -> str:
    trouble = lesson["state"] != "retired" and trouble_with(lesson, stats, settings)
    if trouble:
        return f"{trouble}; rewrite it, then `scars mark {lesson['id']} accepted`"
    if reason := obstacle(lesson):
        return reason
    earned = earned_level(stats, settings)
    if earned == stats["level"]:
        return progress(stats, settings)
    way = "up" if _is_up(stats, earned) else "back"
    return f"the next run of scars-lessons-writer moves it {way} to {earned}; {progress(stats, settings)}"


def trouble_with(lesson: Lesson, stats: Stats, settings: Settings) -> str | None:
    """Why its outcomes send a lesson to `review`."""
    outcomes = stats["successes"] + stats["failures"]
    if is_overruled(lesson, stats, settings):
        return "it is mostly overridden, so it no longer pauses"
    if is_mostly_overridden(stats, settings):
        return f"it was overridden in {stats['overridden']} of {outcomes} sessions"
    if is_failing(stats, settings):
        return f"it helped in {stats['successes']} of {outcomes} sessions, so it no longer advises"
    return None


def _is_up(stats: Stats, level: str) -> bool:
    return LEVELS.index(level) > LEVELS.index(stats["level"])


def move(stats: Stats, level: str, file: str) -> Event:
    step = stats["step"] + 1
    return {
        "id": derive_id("move", stats["lesson"], step, level),
        "type": "lesson.promoted" if _is_up(stats, level) else "lesson.demoted",
        "lesson": stats["lesson"],
        "level": level,
        "step": step,
        "into": file,
    }
