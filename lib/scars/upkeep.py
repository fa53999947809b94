"""What a hook call does for the workspace itself before it answers. On most calls that is a few stat calls."""

from __future__ import annotations

import os

from scars.base.errors import ScarsError
from scars.workspace import outbox
from scars.workspace.finding import roots_above
from scars.workspace.workspace import IN_PLACE, Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call


def keep_up(ws: Workspace, call: Call, starts: bool) -> None:
    """Take in what a sandbox left, and put back what `git clean` took."""
    cwd = call["cwd"] or "."
    try:
        if outbox.outboxes(cwd):
            from scars.apply.delivery import deliver

            deliver(ws, cwd)
        if ws.bare or not ws.trusted:
            return
        if ws.state and (starts or not os.path.exists(os.path.join(ws.memory, IN_PLACE))):
            from scars.apply.apply import apply_pending

            apply_pending(ws, only=set())
        if call["phase"] in ("start", "prompt", "stop"):
            from scars.workspace.folders import remember_worktree

            remember_worktree(ws, cwd)
            outbox.make_key()
    except (OSError, ScarsError):  # the lessons that are there still apply, and the person hears of a locked log
        return


def outer_workspaces(ws: Workspace) -> list[Workspace]:
    """The trusted workspaces around this one. A package with a workspace of its own is still in its monorepo."""
    if ws.bare or ws.root == "/":
        return []
    found = []
    for root in roots_above(os.path.dirname(ws.root)):
        try:
            outer = Workspace(root, ws.config)
        except ScarsError:  # the person is told
            continue
        if outer.trusted and outer.root != ws.root:
            outer.visiting = True
            found.append(outer)
    return found
