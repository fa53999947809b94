"""The fold from events to each lesson's counts. Any order of the same events gives the same result."""

from __future__ import annotations

from scars.base.events import FORMAT_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from scars.base.records import Event, Record, Settings, Stats

    # Lesson, NUL, session → whether it succeeded. One table for all lessons misses the processor's cache least.
    Verdicts = dict[str, bool]

LEVELS = ("lesson", "memory", "skill")
COUNTS = ("trigger_count", "successes", "failures")
NEVER = "~"  # sorts after every timestamp
STORED = (
    *("shown", "pauses", "successes", "failures", "repeats"),
    *("first_seen", "last_seen", "baseline", "move", "reviewed"),
)


class Tally:
    """What the fold holds for one lesson. The cache stores it, and resumes from there."""

    __slots__ = STORED

    def __init__(self, stored: Record | None = None) -> None:
        self.shown = self.pauses = self.successes = self.failures = self.repeats = 0
        self.first_seen, self.last_seen = NEVER, ""
        # For each of these the least or the greatest value wins, which no order can change.
        self.baseline: list[int] = []
        self.move = [0, 0]  # step, level
        self.reviewed = [0, 0]  # successes and failures when it was last accepted
        for name, value in (stored or {}).items():
            setattr(self, name, value)

    def stored(self) -> Record:
        return {name: getattr(self, name) for name in STORED}


def fold(events: Iterable[Event], tallies: dict[str, Tally], verdicts: Verdicts) -> dict[str, Tally]:
    """Add events to `tallies` and `verdicts`. Unknown types, newer formats and malformed events are skipped."""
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
            kind = event["type"]
            try:
                tally = tallies[lesson]
            except KeyError:
                if not isinstance(lesson, str) or kind not in KNOWN_TYPES:
                    continue
                tally = tallies[lesson] = Tally()
            if kind == "lesson.shown":
                tally.shown += 1
                if event.get("pause"):
                    tally.pauses += 1
            elif kind == "lesson.outcome":  # one a session, and failure wins
                success = event["success"]
                session = event.get("session") or identity or f"\0{len(verdicts)}"  # with neither, it stands alone
                key = f"{lesson}\0{session}"
                if success is True and key not in verdicts:
                    verdicts[key] = True
                    tally.successes += 1
                elif success is False and (earlier := verdicts.get(key)) is not False:
                    verdicts[key] = False
                    tally.failures += 1
                    tally.successes -= earlier is True
            else:
                RARE_TYPES[kind](tally, event)
                continue
            if when := event["ts"]:
                if when > tally.last_seen:
                    tally.last_seen = when
                if when < tally.first_seen:
                    tally.first_seen = when
        except (KeyError, TypeError, ValueError):
            continue
    return tallies


def verdict_of(verdicts: Verdicts, lesson: str, session: str) -> bool:
    return verdicts[f"{lesson}\0{session}"]


def by_lesson(verdicts: Verdicts) -> dict[str, dict[str, bool]]:
    """Each lesson's sessions, in the order of their first outcomes."""
    found: dict[str, dict[str, bool]] = {}
    for key, success in verdicts.items():
        lesson, _, session = key.partition("\0")
        found.setdefault(lesson, {})[session] = success
    return found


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
    return [summary(lesson, tally) for lesson, tally in sorted(fold(events, {}, {}).items())]


def is_failing(record: Stats, settings: Settings) -> bool:
    """Whether the outcomes since the lesson was last accepted are many enough, and too poor."""
    reviewed = record.get("reviewed", {})
    successes, failures = (max(0, record[name] - reviewed.get(name, 0)) for name in ("successes", "failures"))
    outcomes, limits = successes + failures, settings["settings"]
    return bool(outcomes >= max(1, limits["minOutcomes"]) and successes / outcomes < limits["minSuccessRate"])
