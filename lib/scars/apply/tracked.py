"""Which events would change a file that git tracks. Hooks, and jobs in a team, leave those to a typed command."""

from __future__ import annotations

import os

from scars.base import ScarsError
from scars.index.index import open_index
from scars.index.lookup import is_personal, lessons_named
from scars.workspace.git import may_be_committed, spares_tracked_files, tracked_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

MOVES = ("lesson.promoted", "lesson.demoted")
# A job decides these anew on every run. Logged in one clone and applied in passing, they would surprise the others.
DECIDED_BY_JOBS = (*MOVES, "memory.archived")
NEVER_TRACKED = ("lesson.recorded", "journal.written", "digest.written")


def _files_changed_by(ws: Workspace, event: Event) -> list[str]:
    if event["type"] in ("memory.archived", "memory.restored"):
        return [ws.path(event["source"])]
    if event["type"] == "capture.filed":
        path = ws.in_memory("lessons", event["file"])
        return [path] if os.path.exists(path) else []
    named = lessons_named(open_index(ws, "folders"), str(event.get("lesson")))
    lessons = [lesson for lesson in named if not is_personal(lesson)]
    paths = [ws.path(lesson["path"]) for lesson in lessons]
    if event["type"] in MOVES:
        from scars.stats.promotion.files import memory_path, target_name

        paths += [memory_path(ws, target_name(ws, lesson)) for lesson in lessons]
    return paths


def changing_tracked_files(ws: Workspace, events: list[Event]) -> list[Event]:
    changed = []
    for event in events:
        try:
            changed.append((event, {ws.relative(path) for path in _files_changed_by(ws, event)}))
        except ScarsError:  # `apply` refuses it, and says why
            continue
    paths = {path for _, own in changed for path in own}
    tracked = tracked_files(ws, *paths) if paths else set()
    # A promotion may also make its file, which git would then show as new.
    tracked |= {path for path in paths if not os.path.exists(ws.path(path)) and may_be_committed(ws, path)}
    return [event for event, own in changed if own & tracked]


def allowed(ws: Workspace, events: list[Event], types: tuple[str, ...] | None = None) -> list[Event]:
    """The events that this process may act on. With `types`, only events of those types are held back."""
    doubtful = [event for event in events if event["type"] not in NEVER_TRACKED]
    doubtful = [event for event in doubtful if types is None or event["type"] in types]
    if not doubtful or not spares_tracked_files(ws):
        return events
    held = {event["id"] for event in changing_tracked_files(ws, doubtful)}
    return [event for event in events if event["id"] not in held]
