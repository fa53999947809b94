"""Noticing: `detect`, `judge` and `distill` as the settings allow, and all three at the end of a turn."""

from __future__ import annotations

from scars.base.ids import DEFAULT_SESSION
from scars.index.index import open_index
from scars.learn.known import result_id
from scars.learn.triggers import detected, triggers
from scars.log.history import open_history
from scars.remind.scan import scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Event
    from scars.log.history import History
    from scars.remind.scan import Scan
    from scars.workspace.workspace import Workspace

# Other triggers often lead to nothing, so a missing result says nothing about them.
KINDS_WITH_A_RESULT = ("correction", "error")


def outcomes(ws: Workspace, actions: Iterable[Action]) -> Iterator[Event]:
    from scars.learn.judge import judge

    history = open_history(ws)

    def logged(session: str) -> list[Event]:
        return history.events(session=session) if ws.settings["features"]["autoStats"] else []

    def new_scan() -> Scan:
        return scanner(ws, "folders")

    open_index(ws, "folders" if ws.deadline else "files")
    return judge(actions, logged, new_scan, lambda turn: detected(ws, turn))


def learn(ws: Workspace, actions: list[Action], turns: int) -> None:
    """From a session's last `turns`. If there were more, the first prompt lacks what it is about: the job takes it."""
    is_cut = sum(action["action"] == "prompt" for action in actions) >= turns
    take_in(ws, list(triggers(ws, _without_opening(actions) if is_cut else actions)))
    if _were_reminded(ws, actions):  # afterwards, since a trigger may be the repeat of a reminded mistake
        take_in(ws, list(outcomes(ws, actions)))


def _were_reminded(ws: Workspace, actions: list[Action]) -> bool:
    history = open_history(ws)
    sessions = {action.get("session") or DEFAULT_SESSION for action in actions}
    return any(history.events(type="lesson.shown", session=session, last=1) for session in sessions)


def _without_opening(actions: list[Action]) -> list[Action]:
    first = next(at for at, action in enumerate(actions) if action["action"] == "prompt")
    return actions[first + 1 :]


def take_in(ws: Workspace, found: list[Event]) -> list[Event]:
    """Log triggers and outcomes, and write the drafts that follow. Returns the events that were new."""
    ids = {event["id"] for event in found}
    if not ids:
        return []
    history = open_history(ws)
    logged = history.known(ids)
    unfinished = _without_result(history, [event for event in found if event["id"] in logged])
    if logged == ids and not unfinished:
        return []
    from scars.apply.apply import apply_pending
    from scars.learn.distill import distill
    from scars.log.append import append

    new = append(ws, found)
    new += append(ws, distill(ws, unfinished + new))
    # Only these: what else is pending may change a tracked file, which is not for a hook to do.
    apply_pending(ws, only={event["id"] for event in new})
    return new


def _without_result(history: History, logged: list[Event]) -> list[Event]:
    """A host that quits may kill its hook between logging a trigger and logging what follows from it."""
    results = {result_id(event["id"]): event["id"] for event in logged if event.get("kind") in KINDS_WITH_A_RESULT}
    done = history.known(results)
    as_stored = (history.get(trigger) for result, trigger in results.items() if result not in done)
    return [trigger for trigger in as_stored if trigger]
