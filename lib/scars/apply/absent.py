"""Lessons that git has taken out of the work tree, and that we must not put back unasked. The person is told."""

from __future__ import annotations

import os
import shlex

from scars.apply.restoring import take_deleted
from scars.base.plain_text import plain
from scars.index.index import open_index
from scars.index.lookup import lessons_named
from scars.log.history import open_history
from scars.workspace.git import git, is_stashed
from scars.workspace.unapplied import MAX_NAMED, PATH_CHARS, Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace


def absent_lessons(ws: Workspace) -> list[Fault]:
    """For a session's start. Git runs only where a missing file gives cause."""
    if ws.repository is None or ws.visiting or not ws.trusted:
        return []
    return _stashed(ws) + _not_checked_out(ws) + _deleted(ws)


def _stashed(ws: Workspace) -> list[Fault]:
    if not is_stashed(ws):
        return []
    return [Fault("what was learned here is off, since `git stash --all` took it", "pop or drop that stash")]


def _not_checked_out(ws: Workspace) -> list[Fault]:
    if os.path.exists(ws.own(".gitignore")):
        return []
    listing = git(ws, "--literal-pathspecs", "ls-files", "-t", "-z", "--", f"{ws.folder}/lessons") or ""
    if not any(entry.startswith("S ") for entry in listing.split("\0")):
        return []
    remedy = (
        f"run `git sparse-checkout add {plain(shlex.quote(ws.folder), PATH_CHARS)}` in {plain(ws.root, PATH_CHARS)}"
    )
    return [Fault("the lessons that git tracks are off, since this sparse checkout leaves them out", remedy)]


def _deleted(ws: Workspace) -> list[Fault]:
    """Without -x, `git clean` takes new lessons and leaves our mark. That looks just like deleting them on purpose."""
    names = take_deleted(ws)
    if not names:
        return []
    faults = []
    for event in open_history(ws).events(type="lesson.recorded"):
        if f"lessons/{event['file']}" not in names or lessons_named(open_index(ws, "folders"), event["lesson"]):
            continue
        lesson = plain(shlex.quote(event["lesson"]), PATH_CHARS)
        message = f"the lesson {lesson} is off, since its file was deleted before it was ever committed"
        remedy = f"if that was `git clean`, `scars log --type lesson.recorded --lesson {lesson}` has its text"
        faults.append(Fault(message, remedy))
    return faults[-MAX_NAMED:]
