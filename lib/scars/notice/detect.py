"""Actions → trigger.detected events. Each kind of trigger has a listener of its own; this only feeds them."""

from __future__ import annotations

from scars.notice.corrections import Corrections
from scars.notice.failed_commands import FailedCommands
from scars.notice.follow_ups import FollowUps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Protocol

    from scars.base.records import Action, Event

    class Listener(Protocol):
        """Made once for each session, from the workspace's root, and shown each of its actions in order."""

        def hear(self, action: Action) -> Iterable[Event]: ...


LISTENERS: tuple[Callable[[str], Listener], ...] = (
    Corrections,
    FailedCommands,
    FollowUps,
)
MAX_SESSIONS = 1000


def detect(actions: Iterable[Action], root: str = "") -> Iterator[Event]:
    """Yield a trigger.detected event for each sure case, naming files from `root`. Sessions may be interleaved."""
    sessions: dict[str, list[Listener]] = {}  # the one heard from last comes last
    for action in actions:
        if action.get("automated"):
            continue
        session = str(action.get("session"))
        sessions[session] = sessions.pop(session, None) or [make(root) for make in LISTENERS]
        if len(sessions) > MAX_SESSIONS:
            del sessions[next(iter(sessions))]
        for listener in sessions[session]:
            yield from listener.hear(action)
