"""Lessons that exist and that the hook will not apply, as lines for the person, each with its remedy."""

from __future__ import annotations

import os

from scars.base import ScarsError
from scars.base.places import NOT_LESSONS, is_inside
from scars.base.plain_text import plain
from scars.workspace.finding import MARKER, roots_above
from scars.workspace.repository import find_repository
from scars.workspace.workspace import Workspace

PATH_CHARS = 200
MAX_NAMED = 3


class Fault:
    def __init__(self, message: str, remedy: str) -> None:
        self.message = message
        self.remedy = remedy


def unapplied(ws: Workspace, cwd: str, *, thorough: bool) -> list[Fault]:
    """`ws` is the workspace that the hook uses. `thorough` also lists folders of lessons, as a session's start may."""
    faults = _passed_over(ws, cwd)
    if ws.bare:
        return faults
    faults += _locked_log(ws)
    if ws.state and ws.trusted and not os.path.exists(os.path.join(ws.root, MARKER)):
        message = f"{_shown(ws.root)} has no {MARKER} now, so lessons that other branches track are off"
        remedy = f"merge one; if there is none, run `scars init`, or delete {_shown(ws.state)} to be rid of scars"
        faults.append(Fault(message, remedy))
    if ws.visiting:
        message = f"the lessons of {_shown(ws.root)} apply, but nothing is learned from this separate project"
        faults.append(Fault(message, "run `scars init` in it"))
    if thorough:
        faults += _linked_lessons(ws) + _unreachable(ws) + only_in_worktree(ws, cwd)
    return faults


def _first_of(names: list[str]) -> str:
    return _shown(names[0]) + (f" (and {len(names) - 1} more)" if len(names) > 1 else "")


def _shown(path: str) -> str:
    return plain(path, PATH_CHARS)


def _lesson_names(folder: str) -> set[str]:
    try:
        names = os.listdir(folder)
    except OSError:
        return set()
    markdown = (name for name in names if name.lower().endswith(".md"))
    return {name for name in markdown if name.lower() not in NOT_LESSONS and name[0] not in "._"}


def _has_lessons(ws: Workspace) -> bool:
    return any(_lesson_names(path) for path, _, _ in os.walk(os.path.join(ws.memory, "lessons")))


def _passed_over(ws: Workspace, cwd: str) -> list[Fault]:
    faults = []
    for root in roots_above(cwd):
        if root == ws.root:
            continue
        message = f"the lessons in {_shown(root)} are off"
        try:
            other = Workspace(root)
        except ScarsError as error:
            faults.append(Fault(message, plain(str(error), 2 * PATH_CHARS)))
            continue
        if other.trusted or not _has_lessons(other):
            continue
        if other.repository is None and os.path.isfile(os.path.join(root, ".git")):
            faults.append(Fault(f"{message}, since git has lost track of that worktree", "run `git worktree repair`"))
        else:
            remedy = "read them, then run `scars init` there"
            faults.append(Fault(f"{message}, since that checkout is not trusted", remedy))
    return faults


def _locked_log(ws: Workspace) -> list[Fault]:
    folder = ws.log_folder
    if not os.path.isdir(folder):
        return []
    paths = [folder, ws.local]
    if os.access(folder, os.R_OK | os.X_OK):
        paths += [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".jsonl")]
    paths.append(os.path.join(ws.local, "log.lock"))
    locked = [path for path in paths if os.path.lexists(path) and not os.access(path, os.R_OK | os.W_OK)]
    if not locked:
        return []
    message = f"{_first_of(locked)} cannot be read or written, so lessons may advise but not pause"
    return [Fault(message, "give it back to your user, with chown or chmod")]


def _linked_lessons(ws: Workspace) -> list[Fault]:
    links = links_leading_outside(ws, os.path.join(ws.memory, "lessons"))
    if not links:
        return []
    message = f"{_first_of(links)} is a symlink that leads out of the workspace, so it is not read"
    return [Fault(message, "copy it in, or move the link to your personal lessons")]


def _unreachable(ws: Workspace) -> list[Fault]:
    """Folders of lessons that cannot be read, and symlinks within the workspace that the index does not follow."""
    faults = []
    waiting = [os.path.join(ws.memory, "lessons")]
    while waiting:
        folder = waiting.pop()
        try:
            entries = [entry for entry in os.scandir(folder) if entry.name[0] != "."]
        except PermissionError:
            faults.append(Fault(f"{_shown(ws.relative(folder))} cannot be read", "mend that with chown or chmod"))
            continue
        except OSError:
            continue
        waiting += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        for link in (entry.path for entry in entries if entry.is_symlink()):
            faults += _unfollowed(ws, link)
    return faults[:MAX_NAMED]


def _unfollowed(ws: Workspace, link: str) -> list[Fault]:
    if not is_inside(os.path.realpath(link), ws.root):  # named with those that lead outside
        return []
    name = _shown(ws.relative(link))
    if os.path.isdir(link):
        return [Fault(f"{name} is a symlink to a folder, so it is not read", "link its files one by one, or move them")]
    if link.lower().endswith(".md") and not os.path.exists(link):
        return [Fault(f"the lesson {name} is off, since it is a symlink to nothing", "mend the link, or remove it")]
    return []


def links_leading_outside(ws: Workspace, folder: str) -> list[str]:
    """Symlinked notes and folders at or below a folder, which the index skips: a clone's could point anywhere."""
    if os.path.islink(folder) and not is_inside(os.path.realpath(folder), ws.root):
        return [ws.relative(folder)]
    try:
        entries = [entry for entry in os.scandir(folder) if entry.name[0] != "."]
    except OSError:
        return []
    links = []
    for entry in entries:
        if entry.is_symlink():
            may_hold_notes = entry.name.lower().endswith(".md") or entry.is_dir()
            if may_hold_notes and not is_inside(os.path.realpath(entry.path), ws.root):
                links.append(ws.relative(entry.path))
        elif entry.is_dir():
            links += links_leading_outside(ws, entry.path)
    return sorted(links)


def only_in_worktree(ws: Workspace, cwd: str) -> list[Fault]:
    here = find_repository(os.path.realpath(cwd))
    if not here or not ws.repository or here.main != ws.repository.top:
        return []
    lessons = os.path.join(ws.memory, "lessons")
    twin = os.path.join(here.top, ws.repository.prefix(lessons))
    names = sorted(_lesson_names(twin) - _lesson_names(lessons))
    if not names:
        return []
    message = f"the lesson {_first_of(names)} is off, since hooks read the main checkout and only this worktree has it"
    return [Fault(message, f"merge it, or copy it to {_shown(lessons)}")]
