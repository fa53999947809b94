"""Actions → trigger.detected events. Each kind of trigger has a listener of its own; this only feeds them."""

from __future__ import annotations

from scars.notice.corrections import Corrections
from scars.notice.failures import Failures, Watched
from scars.notice.follow_ups import FollowUps
from scars.notice.memory_writes import MemoryWrites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Protocol

    from scars.base.records import Action, Event, Rule

    class Listener(Protocol):
        """Made once for each session, from the workspace's root, and shown each of its actions in order."""

        def hear(self, action: Action) -> Iterable[Event]: ...


LISTENERS: tuple[Callable[[str], Listener], ...] = (
    Corrections,
    FollowUps,
    MemoryWrites,
)
MAX_SESSIONS = 1000


def detect(actions: Iterable[Action], root: str = "", traps: Callable[[], dict[str, Rule]] = dict) -> Iterator[Event]:
    """Yield a trigger.detected event for each sure case, naming files from `root`. Sessions may be interleaved.

    `traps` gives the rules of the traps that are known already, by key, so that a call which works can disprove one.
    """
    watched = Watched(traps)
    sessions: dict[str, tuple[Failures, list[Listener]]] = {}  # the one heard from last comes last
    for action in actions:
        if action.get("automated"):
            continue
        session = str(action.get("session"))
        if session in sessions:
            sessions[session] = sessions.pop(session)
        else:
            sessions[session] = Failures(root, watched), [make(root) for make in LISTENERS]
        if len(sessions) > MAX_SESSIONS:
            oldest, _ = sessions.pop(next(iter(sessions)))
            yield from oldest.release()
        failures, listeners = sessions[session]
        yield from failures.hear(action)
        for listener in listeners:
            yield from listener.hear(action)
    for failures, _ in sessions.values():
        yield from failures.release()
