"""`detect` in a workspace, from whose root it names files."""

from __future__ import annotations

from scars.notice.detect import detect
from scars.workspace.workspace import in_main_checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Event
    from scars.workspace.workspace import Workspace


def detected(ws: Workspace, actions: Iterable[Action]) -> Iterator[Event]:
    return detect((in_main_checkout(action, ws.root) for action in actions), ws.root)


def triggers(ws: Workspace, actions: Iterable[Action]) -> Iterator[Event]:
    return detected(ws, (action for action in actions if ws.settings["features"]["triggers"]))
