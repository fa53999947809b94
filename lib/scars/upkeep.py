"""What a hook call does for the workspace itself before it answers. On most calls that is a few stat calls."""

from __future__ import annotations

import os

from scars.base import ScarsError
from scars.base.places import data_home
from scars.log.files import unread
from scars.log.history import open_history
from scars.workspace.cache import healed
from scars.workspace.finding import IN_PLACE, outboxes, roots_above
from scars.workspace.repository import find_repository
from scars.workspace.workspace import KEPT, Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Event
    from scars.workspace.unapplied import Fault

LESSON_CHANGES = ("lesson.recorded", "lesson.explained", "lesson.marked")
MOST_CHANGES_A_CALL = 20


def keep_up(ws: Workspace, call: Call, starts: bool) -> None:
    """Take in what a sandbox left, put back what `git clean` took, and write the lessons that still wait."""
    cwd = call["cwd"] or "."
    is_between_turns = call["phase"] in ("start", "prompt", "stop")
    try:
        if outboxes(cwd):
            from scars.apply.delivery import deliver

            deliver(ws, cwd)
        if starts and os.path.isdir(data_home()):  # a command in a sandbox cannot make it
            from scars.workspace.outbox import make_key

            make_key()
        if ws.bare or not ws.trusted:
            return
        healed(ws, lambda: _write_what_waits(ws, starts, is_between_turns))
        here = find_repository(os.path.realpath(cwd)) if is_between_turns else None
        if here and here.linked:
            from scars.workspace.folders import remember_worktree

            remember_worktree(ws, here)
    except (OSError, ScarsError):  # the lessons that are there still apply, and the person hears of a locked log
        return


def _write_what_waits(ws: Workspace, starts: bool, is_between_turns: bool) -> None:
    """A change waits if the call that logged it found a job holding the lock, or was killed."""
    waiting = _pending(ws, LESSON_CHANGES) if is_between_turns and not ws.visiting else []
    if waiting or (ws.state and (starts or _may_lack_drafts(ws))):
        from scars.apply.apply import apply_pending

        apply_pending(ws, only={event["id"] for event in waiting[:MOST_CHANGES_A_CALL]})


def _pending(ws: Workspace, types: tuple[str, ...]) -> list[Event]:
    """Empty while the cache is behind the log, whose unread part may say that they were done long ago."""
    history = open_history(ws)
    events = [event for event in history.pending() if event["type"] in types]
    return [] if events and unread(ws, history.db) else events


def _may_lack_drafts(ws: Workspace) -> bool:
    """The folder was cleaned, or another work tree has learned something since this one last took stock."""
    mark = os.path.join(ws.memory, IN_PLACE)
    kept = os.path.join(ws.local, KEPT)
    if not os.path.exists(mark):
        return True
    return os.path.exists(kept) and os.stat(kept).st_mtime_ns > os.stat(mark).st_mtime_ns


def held_changes(ws: Workspace) -> list[Fault]:
    """A fault if a lesson that git tracks was ended in a session: it still fires, as no hook may edit its file."""
    from scars.workspace.unapplied import Fault

    if ws.repository is None or ws.visiting:
        return []
    marks = _pending(ws, ("lesson.marked",))
    if not marks:
        return []
    from scars.apply.tracked import changing_tracked_files

    if not changing_tracked_files(ws, marks):
        return []
    return [Fault("a change to a lesson waits, since a hook edits no file that git tracks", "run `scars apply`")]


def outer_workspaces(ws: Workspace) -> list[Workspace]:
    """The trusted workspaces around this one. A package with a workspace of its own is still in its monorepo."""
    if ws.bare or ws.root == "/":
        return []
    found = []
    for root in roots_above(os.path.dirname(ws.root)):
        try:
            outer = Workspace(root, ws.config)
        except ScarsError:  # `unapplied` names it to the person
            continue
        if outer.trusted and outer.root != ws.root:
            outer.visiting = True
            found.append(outer)
    return found
