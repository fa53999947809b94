"""Lessons that exist and that the hook will not apply, as lines for the person, each with its remedy."""

from __future__ import annotations

import os

from scars.base.errors import ScarsError
from scars.base.places import is_inside
from scars.base.plain_text import plain
from scars.workspace.finding import MARKER, roots_above
from scars.workspace.repository import find_repository
from scars.workspace.workspace import Workspace

PATH_CHARS = 200
NOT_LESSONS = ("readme.md", "template.md", "index.md", "memory.md")


def unapplied(ws: Workspace, cwd: str, *, thorough: bool) -> list[str]:
    """`ws` is the workspace that the hook uses. `thorough` also lists folders of lessons, as a session's start may."""
    lines = _passed_over(ws, cwd)
    if ws.bare:
        return lines
    lines += _log_problems(ws)
    if ws.state and not os.path.exists(os.path.join(ws.root, MARKER)):
        lines.append(
            f"{_shown(ws.root)} has no {MARKER} now, so lessons that other branches track are off: merge one of "
            f"them, or run `scars init`. To be rid of scars here, delete {_shown(ws.state)}."
        )
    if ws.visiting:
        lines.append(
            f"the lessons of {_shown(ws.root)} apply, but nothing is learned from this separate project: "
            "run `scars init` in it."
        )
    if thorough:
        lines += _linked_lessons(ws) + _only_in_worktree(ws, cwd)
    return lines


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
    folder = os.path.join(ws.memory, "lessons")
    return any(_lesson_names(path) or _lesson_names(f"{path}/drafts") for path, _, _ in os.walk(folder))


def _passed_over(ws: Workspace, cwd: str) -> list[str]:
    lines = []
    for root in roots_above(cwd):
        if root == ws.root:
            continue
        try:
            other = Workspace(root)
        except ScarsError as error:
            lines.append(f"the lessons in {_shown(root)} are off: {plain(str(error), 2 * PATH_CHARS)}.")
            continue
        if not other.trusted and _has_lessons(other):
            remedy = "read them, then run `scars init` there"
            if other.repository is None and os.path.isfile(os.path.join(root, ".git")):
                remedy = "if this worktree or its repository was moved, run `git worktree repair`"
            lines.append(f"the lessons in {_shown(root)} are off, since that checkout is not trusted: {remedy}.")
    return lines


def _log_problems(ws: Workspace) -> list[str]:
    folder = ws.log_folder
    if not os.path.isdir(folder):
        return []
    paths = [folder, ws.local]
    if os.access(folder, os.R_OK | os.X_OK):
        paths += [os.path.join(folder, name) for name in os.listdir(folder) if name.endswith(".jsonl")]
    locked = [path for path in paths if not os.access(path, os.R_OK | os.W_OK)]
    if not locked:
        return []
    return [f"{_shown(locked[0])} cannot be read or written, so lessons may only advise: mend its owner and mode."]


def _linked_lessons(ws: Workspace) -> list[str]:
    links = links_leading_outside(ws, os.path.join(ws.memory, "lessons"))
    if not links:
        return []
    more = f" and {len(links) - 1} more" if len(links) > 1 else ""
    return [f"{_shown(links[0])}{more}: a symlink that leads out of the workspace is not read. Copy the lesson in."]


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
        if not entry.is_symlink():
            links += links_leading_outside(ws, entry.path) if entry.is_dir() else []
        elif entry.name.lower().endswith(".md") or entry.is_dir():
            links += [] if is_inside(os.path.realpath(entry.path), ws.root) else [ws.relative(entry.path)]
    return sorted(links)


def _only_in_worktree(ws: Workspace, cwd: str) -> list[str]:
    here = find_repository(os.path.realpath(cwd))
    if not here or not ws.repository or here.main != ws.repository.top:
        return []
    lessons = os.path.join(ws.memory, "lessons")
    twin = os.path.join(here.top, ws.repository.prefix(lessons))
    names = sorted(_lesson_names(twin) - _lesson_names(lessons))
    if not names:
        return []
    more = f" and {len(names) - 1} more" if len(names) > 1 else ""
    return [f"{_shown(names[0])}{more}: only this worktree has it, and hooks read {_shown(lessons)}. Merge or copy it."]
