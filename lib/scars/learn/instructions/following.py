"""Which instruction files are followed, and whether one has changed. That costs a hook one `stat` for each."""

from __future__ import annotations

import os
import re

from scars.base.ids import fingerprint
from scars.log.history import open_history
from scars.workspace.finding import in_main_checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Action, Event
    from scars.workspace.workspace import Workspace

_NAMES = ("claude.md", "claude.local.md", "agents.md", "agents.override.md", "gemini.md")
_RULE_FILES = (
    r"(^|/)\.(claude|cursor|windsurf)/rules/.*\.mdc?$|\.mdc$|(^|/)\.(cursor|windsurf|cline)rules(/.*\.md)?$"
    r"|(^|/)\.github/(copilot-instructions|instructions/.*)\.md$"
)


def is_instruction_file(path: str) -> bool:
    return os.path.basename(path).lower() in _NAMES or bool(re.search(_RULE_FILES, path))


def followed(ws: Workspace) -> dict[str, Event]:
    """The last instructions.read event of each file, by its path."""
    return {event["file"]: event for event in open_history(ws).events(type="instructions.read")}


def reading(ws: Workspace, file: str, only: Iterable[str] | None = None) -> Event:
    """The event for a file as it is now. `only` holds a fingerprint of the words of each line to follow, if not all."""
    try:
        status = os.stat(os.path.join(ws.root, file))
        stamp = f"{status.st_size} {status.st_mtime_ns}"
    except OSError:
        stamp = "gone"
    event: Event = {"type": "instructions.read", "file": file, "stamp": stamp}
    return event if only is None else event | {"only": sorted(only)}


def follow(ws: Workspace, actions: list[Action], session: str) -> None:
    """Bring the rules of CLAUDE.md and its like up to date, if such a file has changed."""
    changed = _changes(ws, (in_main_checkout(action, ws.root) for action in actions))
    if not changed:
        return
    from scars.apply.apply import apply_pending
    from scars.learn.instructions.syncing import sync
    from scars.log.append import append

    new = append(ws, sync(ws, followed(ws), changed, session).events)
    apply_pending(ws, only={event["id"] for event in new})


def _changes(ws: Workspace, actions: Iterable[Action]) -> list[Event]:
    """Of a file that nobody has imported, only the lines that the agent wrote in these actions are followed."""
    before = followed(ws)
    lines = {file: set(event["only"]) if "only" in event else None for file, event in before.items()}
    for action in actions:
        if action["action"] != "write" or not action.get("ok") or not is_instruction_file(action.get("target", "")):
            continue
        file = ws.relative(os.path.realpath(os.path.join(ws.root, action.get("cwd") or "", action["target"])))
        own = None if os.path.isabs(file) else lines.setdefault(file, set())
        if own is not None:
            old = {fingerprint(*line.split()) for line in action.get("old", "").splitlines()}
            own |= {fingerprint(*line.split()) for line in action["text"].splitlines() if line.strip()} - old
    now = [reading(ws, file, only) for file, only in lines.items()]
    return [event for event in now if not event.items() <= before.get(event["file"], {}).items()]
