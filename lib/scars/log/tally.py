"""The fold from events to each lesson's counts. Any order of the same events gives the same result."""

from __future__ import annotations

from array import array
from datetime import UTC, datetime

from scars.base import ScarsError
from scars.base.clock import epoch, timestamp
from scars.base.events import FORMAT_VERSION
from scars.log.results import RESULTS, result_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Final

    from scars.base.records import Event, Record, Stats

    Verdicts = dict[str, "Seen"]  # by lesson

LEVELS = ("lesson", "memory", "skill")
COUNTS: Final = ("trigger_count", "successes", "failures")
REVIEWED_COUNTS: Final = ("successes", "failures", "overridden")
EVENT_COUNTS = ("shown", "pauses", "repeats")
STORED = (*EVENT_COUNTS, *RESULTS, "first_seen", "last_seen", "baseline", "move", "reviewed")
EARLIEST, LATEST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


class Tally:
    """One lesson's counts. The cache stores them, and resumes from there."""

    __slots__ = STORED

    def __init__(self, stored: Record | None = None) -> None:
        self.shown = self.pauses = self.repeats = 0
        self.unproven = self.heeded = self.overridden = self.repeated = 0
        # For each of these the least or the greatest value wins, which no order can change.
        self.first_seen: float | None = None
        self.last_seen: float | None = None
        self.baseline: list[int] = []
        self.move = [0, 0]  # step, level
        self.reviewed = [0, 0, 0]  # REVIEWED_COUNTS when it was last accepted
        for name, value in (stored or {}).items():
            setattr(self, name, value)

    @property
    def successes(self) -> int:
        return self.unproven + self.heeded

    @property
    def failures(self) -> int:
        return self.overridden + self.repeated

    def was_seen(self, when: float) -> None:
        if self.first_seen is None or when < self.first_seen:
            self.first_seen = when
        if self.last_seen is None or when > self.last_seen:
            self.last_seen = when

    def stored(self) -> Record:
        return {name: getattr(self, name) for name in STORED}


class Seen:
    """What must count only once for a lesson: its events' ids, and its outcomes' sessions.

    Each is kept as a 64-bit hash, and doubles are dropped at the end: a set of all ids would not fit in memory.
    """

    __slots__ = ("counted", "first", "hashes", "last")

    def __init__(self) -> None:
        self.hashes = {name: array("q") for name in (*EVENT_COUNTS, *RESULTS)}
        self.counted = dict.fromkeys(self.hashes, 0)
        self.first, self.last = LATEST, EARLIEST

    def counts(self) -> dict[str, int]:
        counts = {name: len(set(self.hashes[name])) for name in EVENT_COUNTS}
        sessions: set[int] = set()
        for result in reversed(RESULTS):  # the worst first, since it wins
            before = len(sessions)
            sessions.update(self.hashes[result])
            counts[result] = len(sessions) - before
        return counts

    def settle(self, tally: Tally) -> None:
        """Add to the tally what has come since the last time."""
        counts = self.counts()
        for name, count in counts.items():
            setattr(tally, name, getattr(tally, name) + count - self.counted[name])
        self.counted = counts
        if self.first <= self.last:
            tally.was_seen(self.first.timestamp())
            tally.was_seen(self.last.timestamp())


def fold(events: Iterable[Event], tallies: dict[str, Tally], verdicts: Verdicts) -> dict[str, Tally]:  # noqa: C901
    """Add events to `tallies`. Unknown types, newer formats and malformed events are skipped.

    To resume from stored tallies, first fold the earlier events that the new ones may double into the same `verdicts`.
    The loop's body runs for every event of a log, and so is written out.
    """
    parse_time = datetime.fromisoformat
    for number, event in enumerate(events):
        try:
            kind = event["type"]
            lesson = event.get("lesson")
            if kind not in KNOWN_TYPES or type(lesson) is not str or event.get("v", 1) > FORMAT_VERSION:
                continue
            when = parse_time(event["ts"]) if "ts" in event else None
            seen = verdicts.get(lesson) or verdicts.setdefault(lesson, Seen())
            identity = event.get("id") or number
            if kind == "lesson.shown":
                seen.hashes["shown"].append(hash(identity))
                if event.get("pause"):
                    seen.hashes["pauses"].append(hash(identity))
            elif kind == "lesson.outcome":
                seen.hashes[result_of(event)].append(hash(event.get("session") or identity))
            elif kind == "lesson.repeated":
                seen.hashes["repeats"].append(hash(identity))
                continue
            else:
                RARE_TYPES[kind](_tally_of(tallies, lesson), event)
                continue
            if when:
                if not when.tzinfo:
                    when = when.replace(tzinfo=UTC)
                if when > seen.last:
                    seen.last = when
                if when < seen.first:
                    seen.first = when
        except (KeyError, TypeError, ValueError, OverflowError):
            continue
    for lesson, seen in verdicts.items():
        seen.settle(_tally_of(tallies, lesson))
    return tallies


def fold_doubles(events: list[Event], tallies: dict[str, Tally]) -> None:
    """Events whose ids have been counted already. Two clones may have derived one at different times."""
    for lesson, doubled in fold(events, {}, {}).items():
        for when in (doubled.first_seen, doubled.last_seen):
            if when is not None:
                _tally_of(tallies, lesson).was_seen(when)


def _tally_of(tallies: dict[str, Tally], lesson: str) -> Tally:
    if lesson not in tallies:
        tallies[lesson] = Tally()
    return tallies[lesson]


def _add_baseline(tally: Tally, event: Event) -> None:
    # Two clones may each log the same file's counts. The greater already holds the other clone's events.
    counts = [max(0, int(event[name])) if name in event else 0 for name in COUNTS]
    tally.baseline = min(tally.baseline or counts, counts)
    for name in ("first_seen", "last_seen"):
        try:
            tally.was_seen(epoch(str(event.get(name))))
        except ScarsError:  # the file did not say
            continue


def _add_move(tally: Tally, event: Event) -> None:
    tally.move = max(tally.move, [int(event["step"]), LEVELS.index(event["level"])])


def _add_mark(tally: Tally, event: Event) -> None:
    counts = [int(event[name]) if name in event else 0 for name in REVIEWED_COUNTS]
    tally.reviewed = max(tally.reviewed, counts, key=lambda each: (each[0] + each[1], each[1], each[2]))


RARE_TYPES: dict[str, Callable[[Tally, Event], None]] = {
    "lesson.baseline": _add_baseline,
    "lesson.promoted": _add_move,
    "lesson.demoted": _add_move,
    "lesson.marked": _add_mark,
    "lesson.recorded": lambda tally, event: None,
}
KNOWN_TYPES = {"lesson.shown", "lesson.outcome", "lesson.repeated", *RARE_TYPES}


def _time(seconds: float | None) -> str | None:
    try:
        return None if seconds is None else timestamp(seconds)
    except (ValueError, OverflowError):  # an offset has taken it past the year 9999, or before the year 1
        return None


def summary(lesson: str, tally: Tally) -> Stats:
    shown, successes, failures = tally.baseline or (0, 0, 0)
    successes += tally.successes
    failures += tally.failures
    outcomes = successes + failures
    return {
        "lesson": lesson,
        "trigger_count": shown + tally.shown,
        "pauses": tally.pauses,
        "successes": successes,
        "failures": failures,
        "success_rate": round(successes / outcomes, 4) if outcomes else None,
        "unproven": tally.unproven,
        "heeded": tally.heeded,
        "overridden": tally.overridden,
        "repeated": tally.repeated,
        "repeats": tally.repeats,
        "first_seen": _time(tally.first_seen),
        "last_seen": _time(tally.last_seen),
        "level": LEVELS[tally.move[1]],
        "step": tally.move[0],
        "reviewed": {"successes": tally.reviewed[0], "failures": tally.reviewed[1], "overridden": tally.reviewed[2]},
    }


def stats(events: Iterable[Event]) -> list[Stats]:
    return [summary(lesson, tally) for lesson, tally in sorted(fold(events, {}, {}).items())]
