"""`detect` in a workspace, from whose root it names files."""

from __future__ import annotations

from scars.index.index import open_index
from scars.index.lookup import lessons_keyed
from scars.notice.detect import detect
from scars.traps.keys import KEY_PREFIX
from scars.traps.sighting import disproof
from scars.workspace.finding import in_main_checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Event, Rule
    from scars.workspace.workspace import Workspace


def detected(ws: Workspace, actions: Iterable[Action]) -> Iterator[Event]:
    return detect((in_main_checkout(action, ws.root) for action in actions), ws.root, lambda: _traps(ws))


def triggers(ws: Workspace, actions: Iterable[Action]) -> Iterator[Event]:
    """With `features.triggers` off, the actions are still read to their end, for whoever else watches them."""
    return detected(ws, (action for action in actions if ws.settings["features"]["triggers"]))


def _traps(ws: Workspace) -> dict[str, Rule]:
    """The rules of the traps that are served, by key."""
    db = open_index(ws, "folders" if ws.deadline else "files")  # a hook has just looked at every file
    rules = {}
    for lesson in lessons_keyed(db, KEY_PREFIX):
        key, rule = lesson["pattern_key"], lesson["rule"]
        if key and rule and lesson["state"] != "retired":
            rules[key] = disproof(key, rule)
    return rules
