"""The folders whose sessions teach a workspace, also those that are gone: removed worktrees, and its former paths."""

from __future__ import annotations

import os
from functools import cache

from scars.base.files import read_if_present
from scars.base.places import is_inside
from scars.workspace import trust
from scars.workspace.finding import is_another_project, roots_above
from scars.workspace.repository import Repository
from scars.workspace.workspace import Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WORKTREES = "worktrees"


def _worktrees(ws: Workspace) -> list[str]:
    return (read_if_present(os.path.join(ws.local, WORKTREES)) or "").splitlines()


def remember_worktree(ws: Workspace, here: Repository) -> None:
    """Git forgets a worktree when it is removed, and its transcripts name only its path."""
    if not ws.repository or here.common != ws.repository.common:
        return
    twin = os.path.join(here.top, ws.repository.prefix(ws.root)).rstrip("/")
    if twin not in _worktrees(ws) and "\n" not in twin:
        descriptor = os.open(os.path.join(ws.local, WORKTREES), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with open(descriptor, "wb") as file:
            file.write(os.fsencode(twin) + b"\n")


def former_folders(ws: Workspace) -> list[str]:
    """Only those that no longer exist: one that does may hold another project by now."""
    known = [*_worktrees(ws), *trust.roots_of(ws.known_writer)]
    return [folder for folder in dict.fromkeys(known) if not os.path.exists(folder)]


def siblings(ws: Workspace) -> list[Workspace]:
    """The other work trees that have served as this workspace's root, as those of a bare repository do."""
    roots = [root for root in dict.fromkeys(trust.roots_of(ws.known_writer)) if root != ws.root]
    others = [Workspace(root, ws.config) for root in roots if os.path.isdir(root)]
    return [other for other in others if ws.state and other.state == ws.state]


def teaches(root: str) -> Callable[[str], bool]:
    """A test of whether sessions that started in a folder belong to the workspace at `root`."""
    ws = Workspace(root)
    former = former_folders(ws)

    @cache
    def belongs(folder: str) -> bool:
        folder = os.path.realpath(folder)
        if any(is_inside(folder, gone) for gone in former):
            return True
        if is_another_project(folder, ws.root):
            return False
        for found in roots_above(folder):
            if found == ws.root:
                return True
            other = Workspace(found)
            if other.state and other.state == ws.state:  # two worktrees of a bare repository
                return True
            if other.trusted and not is_inside(ws.root, found):
                return False
        return is_inside(folder, ws.root)  # a workspace that --root names need not be marked

    return belongs
