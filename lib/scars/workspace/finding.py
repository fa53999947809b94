"""From the folder that a session runs in to the workspace that it belongs to."""

from __future__ import annotations

import os
from functools import lru_cache

from scars.base.places import is_inside
from scars.workspace.repository import Repository, find_repository, folders_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Action

MARKER = "memory-config.json"
OUTBOX = ".scars-outbox"
IN_PLACE = "lessons/.in-place"  # in the memory folder, and ignored: when it is gone, the folder was cleaned


def roots_above(start: str) -> Iterator[str]:
    """The workspaces at or above `start`, nearest first. A linked git worktree stands for its main checkout."""
    start = os.path.realpath(start)
    repository = find_repository(start)
    for folder in folders_up(start):
        if repository and not is_inside(folder, repository.top):
            repository = find_repository(folder)
        twins = [folder]
        if repository and repository.main:
            twins.insert(0, repository.main + folder[len(repository.top) :])
        marked = [twin for twin in twins if os.path.isfile(os.path.join(twin, MARKER))]
        if marked:
            yield marked[0]
        elif repository and _has_state(repository, folder):
            yield twins[0] if os.path.isdir(twins[0]) else folder


def _has_state(repository: Repository, folder: str) -> bool:
    """On a branch older than `init`, or after `git clean`, only its private state shows a workspace."""
    in_git = os.path.join(repository.state_folder(folder), "local")
    unmigrated = os.path.join(folder, "memory", ".local")
    return os.path.isdir(in_git) or os.path.isdir(unmigrated)


def find_root(start: str) -> str | None:
    return next(roots_above(start), None)


def outboxes(cwd: str) -> list[str]:
    """The folders in which a sandboxed command may have left events for this session's hook."""
    paths = (os.path.join(folder, OUTBOX) for folder in folders_up(os.path.realpath(cwd)))
    return [path for path in paths if os.path.isdir(path) and not os.path.islink(path)]


def is_another_project(folder: str, root: str) -> bool:
    """Whether a folder below a workspace is a project of its own, whose prompts are no business of its neighbours."""
    folder = os.path.realpath(folder)
    if folder == root or not is_inside(folder, root):
        return False
    if is_inside(os.path.realpath(os.path.expanduser("~")), root):
        return True
    inner = find_repository(folder)
    if inner is None or is_inside(root, inner.top):
        return False
    outer = find_repository(root)
    return outer is None or not is_inside(inner.common, outer.common)  # else a worktree or a submodule of ours


@lru_cache(1024)
def _main_folder(folder: str) -> str:
    real = os.path.realpath(folder)
    repository = find_repository(real)
    if repository is None or repository.main is None:
        return real
    return repository.main + real[len(repository.top) :]


def in_main_checkout(action: Action, root: str) -> Action:
    """With its paths as the workspace knows them, though it ran in a linked worktree or under a symlink."""
    cwd = action.get("cwd") or root
    if cwd == root or not cwd.startswith("/") or "\0" in cwd:
        return action
    home = _main_folder(cwd)
    if home == cwd or not is_inside(home, root):
        return action
    moved: Action = {"cwd": home}
    if action.get("target", "").startswith("/"):
        target = os.path.normpath(os.path.join(home, os.path.relpath(action["target"], cwd)))
        if is_inside(target, root):
            moved["target"] = target
    return action | moved
