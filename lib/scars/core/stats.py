"""The fold from events to each lesson's counts. Any order of the same events gives the same result."""

from __future__ import annotations

from scars.core.events import FORMAT_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from scars.core.records import Event, Record, Settings, Stats

LEVELS = ("lesson", "memory", "skill")
COUNTS = ("trigger_count", "successes", "failures")
NEVER = "~"  # sorts after every timestamp
STORED = (
    *("shown", "pauses", "successes", "failures", "repeats"),
    *("first_seen", "last_seen", "baseline", "move", "reviewed"),
)


class Tally:
    """What the fold holds for one lesson. The cache stores it, less `verdicts`, and resumes from there."""

    __slots__ = (*STORED, "verdicts")

    def __init__(self, stored: Record | None = None) -> None:
        self.shown = self.pauses = self.successes = self.failures = self.repeats = 0
        self.first_seen, self.last_seen = NEVER, ""
        # For each of these the least or the greatest value wins, which no order can change.
        self.baseline: list[int] = []
        self.move = [0, 0]  # step, level
        self.reviewed = [0, 0]  # successes and failures when it was last accepted
        self.verdicts: dict[str, bool] = {}
        for name, value in (stored or {}).items():
            setattr(self, name, value)

    def stored(self) -> Record:
        return {name: getattr(self, name) for name in STORED}


def fold(events: Iterable[Event], tallies: dict[str, Tally]) -> dict[str, Tally]:
    """Add events to `tallies`. Unknown types, newer formats and malformed events are skipped."""
    seen: set[str] = set()
    for event in events:
        try:
            lesson = event.get("lesson")
            if lesson is None or event.get("v", 1) > FORMAT_VERSION:
                continue
            if (identity := event.get("id")) is not None:
                if identity in seen:
                    continue
                seen.add(identity)
            tally = tallies.get(lesson)
            if tally is None:
                if not isinstance(lesson, str) or event["type"] not in KNOWN_TYPES:
                    continue
                tally = tallies[lesson] = Tally()
            kind = event["type"]
            if kind == "lesson.shown":
                tally.shown += 1
                if event.get("pause"):
                    tally.pauses += 1
            elif kind == "lesson.outcome":
                session = event.get("session") or identity
                if event["success"] is True and session and session not in tally.verdicts:  # usual, so spared a call
                    tally.verdicts[session] = True
                    tally.successes += 1
                else:
                    _add_outcome(tally, session, event["success"])
            else:
                RARE_TYPES[kind](tally, event)
                continue
            if when := event.get("ts"):
                if when > tally.last_seen:
                    tally.last_seen = when
                if when < tally.first_seen:
                    tally.first_seen = when
        except (KeyError, TypeError, ValueError):
            continue
    return tallies


def _add_outcome(tally: Tally, session: str | None, success: object) -> None:
    """One outcome a session, and failure wins."""
    earlier = tally.verdicts.get(session) if session else None
    if success is True and earlier is None:
        tally.successes += 1
    elif success is False and earlier is not False:
        tally.failures += 1
        tally.successes -= earlier is True
    else:
        return
    if session:
        tally.verdicts[session] = success


def _add_baseline(tally: Tally, event: Event) -> None:
    # Two clones may each log the same file's counts. The greater already holds the other clone's events.
    counts = [max(0, int(event.get(name, 0))) for name in COUNTS]
    tally.baseline = min(tally.baseline or counts, counts)
    tally.first_seen = min(tally.first_seen, event.get("first_seen") or NEVER)
    tally.last_seen = max(tally.last_seen, event.get("last_seen") or "")


def _add_move(tally: Tally, event: Event) -> None:
    tally.move = max(tally.move, [int(event["step"]), LEVELS.index(event["level"])])


def _add_mark(tally: Tally, event: Event) -> None:
    counts = [int(event.get("successes", 0)), int(event.get("failures", 0))]
    tally.reviewed = max(tally.reviewed, counts, key=lambda pair: (sum(pair), pair[1]))


def _add_repeat(tally: Tally, _: Event) -> None:
    tally.repeats += 1


RARE_TYPES: dict[str, Callable[[Tally, Event], None]] = {
    "lesson.baseline": _add_baseline,
    "lesson.promoted": _add_move,
    "lesson.demoted": _add_move,
    "lesson.marked": _add_mark,
    "lesson.repeated": _add_repeat,
    "lesson.recorded": lambda tally, event: None,
}
KNOWN_TYPES = {"lesson.shown", "lesson.outcome", *RARE_TYPES}


def summary(lesson: str, tally: Tally) -> Stats:
    shown, successes, failures = tally.baseline or (0, 0, 0)
    successes, failures = successes + tally.successes, failures + tally.failures
    return {
        "lesson": lesson,
        "trigger_count": shown + tally.shown,
        "pauses": tally.pauses,
        "successes": successes,
        "failures": failures,
        "success_rate": round(successes / (successes + failures), 4) if successes + failures else None,
        "repeats": tally.repeats,
        "first_seen": None if tally.first_seen == NEVER else tally.first_seen,
        "last_seen": tally.last_seen or None,
        "level": LEVELS[tally.move[1]],
        "step": tally.move[0],
        "reviewed": {"successes": tally.reviewed[0], "failures": tally.reviewed[1]},
    }


def stats(events: Iterable[Event]) -> list[Stats]:
    return [summary(lesson, tally) for lesson, tally in sorted(fold(events, {}).items())]


def is_failing(record: Stats, settings: Settings) -> bool:
    """Whether the outcomes since the lesson was last accepted are many enough, and too poor."""
    reviewed = record.get("reviewed", {})
    successes, failures = (max(0, record[name] - reviewed.get(name, 0)) for name in ("successes", "failures"))
    outcomes, limits = successes + failures, settings["settings"]
    return bool(outcomes >= max(1, limits["minOutcomes"]) and successes / outcomes < limits["minSuccessRate"])
