"""What the report needs beyond each lesson's counts: when things happened, and what each session was sent."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from scars.base import ScarsError
from scars.base.clock import epoch, timestamp
from scars.base.events import is_readable
from scars.base.records import Event
from scars.log import tally
from scars.log.results import result_of, worse

UNDATED = "~"  # sorts after every time
# Where injected text comes from, in the order of a session's counts.
SOURCES = ("lesson.shown", "memory.shown", "hint.shown")


@dataclass
class Facts:
    """Times are UTC text. Where two events compete, the earliest or the latest wins, which no order can change."""

    events: int = 0
    days: set[str] = field(default_factory=set)
    tallies: dict[str, tally.Tally] = field(default_factory=dict)
    results: dict[tuple[str, str], str] = field(default_factory=dict)  # (lesson, session) → the one that counts
    # lesson → session → when
    outcomes: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    mistakes: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    # (lesson, session) → whether every sign of that mistake says that no reminder had been shown
    missed: dict[tuple[str, str], bool] = field(default_factory=dict)
    early: set[tuple[str, str]] = field(default_factory=set)  # those of them from before the lesson was written
    pauses: dict[str, str] = field(default_factory=dict)  # event id → when
    sessions: dict[str, str] = field(default_factory=dict)  # session → when it was first sent text
    chars: dict[str, list[int]] = field(default_factory=dict)  # session → a count for each of SOURCES
    unmeasured: int = 0
    captures: Counter[str] = field(default_factory=Counter)
    recorded: dict[str, tuple[str, str, str]] = field(default_factory=dict)  # lesson → when, title, origin
    marks: dict[str, tuple[str, str]] = field(default_factory=dict)  # lesson → when, status
    hook_failures: Counter[str] = field(default_factory=Counter)
    last_hook_failure: dict[str, tuple[str, str]] = field(default_factory=dict)  # host → when, error
    last_runs: dict[str, tuple[str, bool]] = field(default_factory=dict)  # job → when, failed

    def was_missed(self, lesson: str, session: str) -> bool:
        """The lesson was there, and did not remind."""
        return self.missed[lesson, session] and (lesson, session) not in self.early


def fold(events: Iterable[Event]) -> Facts:
    facts = Facts()
    tally.fold(_passed_on(events, facts), facts.tallies, {})
    return facts


def _passed_on(events: Iterable[Event], facts: Facts) -> Iterator[Event]:
    """Add each event to the facts, and pass it on to the lessons' counts."""
    seen: set[str] = set()
    for number, event in enumerate(events):
        kind = event.get("type")
        identity = event.get("id") or f"\0{number}"
        if type(kind) is not str or kind not in ADDERS or type(identity) is not str or not is_readable(event):
            continue
        when = _when(event.get("ts"), facts.days)
        if identity in seen:
            _keep_earlier_time(facts, event, when)
            yield event  # it counts once there too, and may bring an earlier time
            continue
        seen.add(identity)
        facts.events += 1
        try:
            ADDERS[kind](facts, event, identity, when)
        except (KeyError, TypeError):
            continue
        yield event if event.get("id") else event | {"id": identity}


def _when(ts: object, days: set[str]) -> str:
    if type(ts) is not str:
        return UNDATED
    if ts[-1:] == "Z" and ts[:10] in days:
        return ts
    try:
        when = timestamp(max(0.0, epoch(ts)))
    except ScarsError:
        return UNDATED
    days.add(when[:10])
    return ts if ts[-1:] == "Z" and ts[:10] == when[:10] else when


def _earliest(times: dict[str, str], key: str, when: str) -> None:
    if when <= times.get(key, UNDATED):
        times[key] = when


def _keep_earlier_time(facts: Facts, event: Event, when: str) -> None:
    """Two clones can derive the same event on different days; the week it is drawn in must not depend on order."""
    with suppress(KeyError, TypeError):
        lesson = event.get("lesson", "")
        session = event.get("session") or event["id"]
        places = [(facts.pauses, event["id"])]
        if event["type"] in SOURCES:
            places.append((facts.sessions, session))
        if event["type"] == "lesson.outcome":
            places.append((facts.outcomes.get(lesson, {}), session))
        if event["type"] == "lesson.repeated" or (event.get("success") is False and result_of(event) == "repeated"):
            places.append((facts.mistakes.get(lesson, {}), session))
        for times, key in places:
            if key in times:
                _earliest(times, key, when)


def _text(event: Mapping[str, object], name: str) -> str:
    value = event[name]
    if type(value) is not str:
        raise TypeError(name)
    return value


def _session(event: Event, identity: str) -> str:
    return _text(event, "session") if event.get("session") else identity


def _add_shown(facts: Facts, event: Event, identity: str, when: str) -> None:
    kind = event["type"]
    session = event.get("session")
    chars = event.get("chars")
    if kind == "lesson.shown" and _text(event, "lesson") and event.get("pause"):
        facts.pauses[identity] = when
    if type(session) is not str or type(chars) is not int or chars < 0:
        facts.unmeasured += 1
        return
    _earliest(facts.sessions, session, when)
    facts.chars.setdefault(session, [0, 0, 0])[SOURCES.index(kind)] += chars


def _add_outcome(facts: Facts, event: Event, identity: str, when: str) -> None:
    lesson = _text(event, "lesson")
    session = _session(event, identity)
    result = result_of(event)
    _earliest(facts.outcomes[lesson], session, when)
    facts.results[lesson, session] = worse(facts.results.get((lesson, session)), result)
    if result == "repeated":
        _add_mistake(facts, event, identity, when)


def _add_mistake(facts: Facts, event: Event, identity: str, when: str) -> None:
    lesson = _text(event, "lesson")
    session = _session(event, identity)
    _earliest(facts.mistakes[lesson], session, when)
    facts.missed[lesson, session] = facts.missed.get((lesson, session), True) and event.get("missed") is True
    if event.get("early") is True:
        facts.early.add((lesson, session))


def _add_capture(facts: Facts, event: Event, identity: str, when: str) -> None:
    facts.captures[_text(event, "kind")] += 1


def _add_recorded(facts: Facts, event: Event, identity: str, when: str) -> None:
    lesson = _text(event, "lesson")
    record = (when, str(event.get("title") or ""), str(event.get("origin")))
    facts.recorded[lesson] = min(facts.recorded.get(lesson, record), record)


def _add_mark(facts: Facts, event: Event, identity: str, when: str) -> None:
    lesson = _text(event, "lesson")
    mark = (when, _text(event, "status"))
    facts.marks[lesson] = max(facts.marks.get(lesson, mark), mark)


def _add_hook_failure(facts: Facts, event: Event, identity: str, when: str) -> None:
    host = _text(event, "host")
    failure = (when, str(event.get("error", "")))
    facts.hook_failures[host] += 1
    facts.last_hook_failure[host] = max(facts.last_hook_failure.get(host, failure), failure)


def _add_run(facts: Facts, event: Event, identity: str, when: str) -> None:
    job = _text(event, "job")
    run = (when, event["ok"] is False)
    facts.last_runs[job] = max(facts.last_runs.get(job, run), run)


ADDERS: dict[str, Callable[[Facts, Event, str, str], None]] = {
    **dict.fromkeys(tally.KNOWN_TYPES, lambda *_: None),
    **dict.fromkeys(SOURCES, _add_shown),
    "lesson.outcome": _add_outcome,
    "lesson.repeated": _add_mistake,
    "lesson.recorded": _add_recorded,
    "lesson.marked": _add_mark,
    "trigger.detected": _add_capture,
    "hook.failed": _add_hook_failure,
    "job.ran": _add_run,
}
