"""Triggers → lesson events. Each kind of trigger has a learner of its own; this only feeds them."""

from __future__ import annotations

from scars.base.ids import derive_id
from scars.learn import agent_memory, corrections, habits, traps
from scars.learn.captures import capture
from scars.learn.known import Known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

# By the trigger's `kind`. A learner writes nothing: it returns events, the first with the id `result_id(trigger)`.
LEARNERS: dict[str, Callable[[Known, Event], list[Event]]] = {
    "correction": corrections.learn,
    "feature_request": lambda known, trigger: [capture(trigger)],
    "error": traps.from_error,
    "fix": traps.from_fix,
    "worked": traps.from_success,
    "follow_up": habits.learn,
    "memory": agent_memory.learn,
}
TRIGGER_TEXTS = ("kind", "text", "command", "target", "failed", "output", "session", "follows")


def is_trigger(event: Event) -> bool:
    whole = all(isinstance(event.get(name, ""), str) for name in TRIGGER_TEXTS)
    return event.get("type") == "trigger.detected" and whole and bool(event.get("text", "").strip())


def distill(ws: Workspace, events: Iterable[Event]) -> Iterator[Event]:
    known = None
    for event in filter(is_trigger, events):
        known = known or Known(ws)
        trigger: Event = {"id": derive_id(sorted(event.items())), **event}
        learner = LEARNERS.get(trigger.get("kind", ""))
        if learner is None or known.result(trigger["id"]):
            continue
        learned = learner(known, trigger)
        known.remember(trigger, learned)
        yield from learned
