"""Noticing: `detect`, `judge` and `distill` as the settings allow, and all three at the end of a turn."""

from __future__ import annotations

from scars.learn.judge import judge
from scars.learn.triggers import detected, triggers
from scars.log.history import open_history
from scars.notice.subject import has_acted, is_interjection
from scars.remind.scan import scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Event, Match
    from scars.remind.scan import Scan
    from scars.workspace.workspace import Workspace


def outcomes(ws: Workspace, actions: Iterable[Action]) -> Iterator[Event]:
    history = open_history(ws)
    scan: Scan | None = None

    def reminders(session: str) -> list[Event]:
        shown = history.events(type="lesson.shown", session=session) if ws.settings["features"]["autoStats"] else []
        return [event for event in shown if isinstance(event.get("lesson"), str)]

    def matches(action: Action) -> list[Match]:
        nonlocal scan
        scan = scan or scanner(ws, "folders" if ws.deadline else "files")
        found: list[Match] = scan(action)["matches"]
        return found

    return judge(actions, reminders, matches, lambda turn: detected(ws, turn))


def learn(ws: Workspace, actions: list[Action], turns: int) -> None:
    """From a session's last `turns`. If there were more, the first prompt lacks what it is about: the job takes it."""
    is_cut = sum(action["action"] == "prompt" for action in actions) >= turns
    take_in(ws, [*triggers(ws, _without_opening(actions) if is_cut else actions), *outcomes(ws, actions)])


def _without_opening(actions: list[Action]) -> list[Action]:
    """After a first prompt such as "no, stop", the next one may be about the same missing action."""
    for at, action in enumerate(actions):
        if action["action"] == "prompt" and not is_interjection(action.get("text") or ""):
            return actions[at + 1 :]
        if action["action"] in ("exec", "write") and has_acted([action]):
            return actions[at:]
    return []


def take_in(ws: Workspace, found: list[Event]) -> list[Event]:
    """Log triggers and outcomes, and write the drafts that follow. Returns the events that were new."""
    if not found or len(open_history(ws).known(event["id"] for event in found)) == len({e["id"] for e in found}):
        return []
    from scars.apply.apply import apply_pending
    from scars.learn.distill import distill
    from scars.log.append import append

    new = append(ws, found)
    new += append(ws, distill(ws, new))
    # Only these: what else is pending may change a tracked file, which is not for a hook to do.
    apply_pending(ws, only={event["id"] for event in new})
    return new
