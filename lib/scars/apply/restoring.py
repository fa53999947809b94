"""Bringing back from the log the lessons and captures that `git clean -x` removed.

A mark lies among them. While it is there, a missing file was deleted on purpose and stays deleted. When it has gone
too, the folder was cleaned. Each worktree of a bare repository gets its copies in the same way.
"""

from __future__ import annotations

import json
import os

from scars.base import files
from scars.base.errors import ScarsError
from scars.base.ids import fingerprint
from scars.log.history import open_history
from scars.workspace.git import git
from scars.workspace.ignoring import PRIVATE_FOLDERS, exclude_captures
from scars.workspace.workspace import IN_PLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

    Replay = Callable[[Workspace, Event], object]

NOT_REPLAYED = ("lesson.promoted", "lesson.demoted")  # their blocks and skills are redrawn anyway


def _present(ws: Workspace) -> set[str]:
    """Relative to lessons/."""
    found = set()
    for folder in ("", *PRIVATE_FOLDERS):
        path = os.path.join(ws.memory, "lessons", folder)
        if os.path.isdir(path):
            found |= {os.path.join(folder, name) for name in os.listdir(path) if name.endswith(".md")}
    return found


def _read_list(ws: Workspace, name: str) -> set[str]:
    try:
        return set(json.loads(files.read_text(os.path.join(ws.local, name))))
    except (OSError, ValueError):
        return set()


def _write_list(ws: Workspace, name: str, before: set[str], after: set[str]) -> None:
    if after != before:
        files.overwrite(os.path.join(ws.local, name), [json.dumps(sorted(after)).encode()])


def is_stashed(ws: Workspace) -> bool:
    """After `git stash --all`, files of ours in their places would make `git stash pop` fail."""
    return bool(git(ws, "ls-tree", "refs/stash^3", "--", os.path.join(ws.memory, IN_PLACE)))


def restore_missing(ws: Workspace, replay: Replay) -> None:
    """Also takes stock, for next time. The caller holds the apply lock."""
    if not ws.state or not ws.known_writer:
        return
    was_cleaned = not os.path.exists(ws.own(IN_PLACE))
    if was_cleaned and is_stashed(ws):
        return
    # `kept` lists the private files that should exist, and `here` all that this work tree had last time.
    here = f"present-{fingerprint(ws.root)}"
    kept, before, present = _read_list(ws, "kept"), _read_list(ws, here), _present(ws)
    if was_cleaned:
        exclude_captures(ws)
        missing = (kept - present) | _never_committed(ws, before - kept - present)
    else:
        missing = kept - before - present  # what another worktree has learned
    if missing:
        deadline, ws.deadline = ws.deadline, None  # half of it would bring a rejected draft back to life
        try:
            _replay_files(ws, missing, replay)
        finally:
            ws.deadline = deadline
        present = _present(ws)
    new = {name for name in present - before if "/" in name}
    _write_list(ws, "kept", kept, (kept & present) | new)
    _write_list(ws, here, before, present)
    if was_cleaned:
        for folder in PRIVATE_FOLDERS:  # this outranks any `!` rule of the project's, on every branch
            files.create(ws.in_memory("lessons", folder, ".gitignore"), "*\n")
        files.create(ws.own(IN_PLACE), "scars restores drafts from its log when this file is gone.\n")


def _never_committed(ws: Workspace, names: set[str]) -> set[str]:
    """A lesson that some branch holds is git's to bring back, and a copy of ours would block that checkout."""
    if not names:
        return set()
    listing = git(ws, "log", "--all", "--format=", "--name-only", "-z", "--", ws.in_memory("lessons"))
    if listing is None:
        return set()
    return names - {os.path.basename(path.strip()) for path in listing.split("\0")}


def _replay_files(ws: Workspace, missing: set[str], replay: Replay) -> None:
    from scars.log.history_feed import CHANGES

    history = open_history(ws)
    waiting = {event["id"] for event in history.pending()}
    events = list({e["file"]: e for e in history.events(type="capture.filed") if e["file"] in missing}.values())
    for recorded in history.events(type="lesson.recorded"):
        accepted_as = recorded["file"].removeprefix("drafts/")
        if recorded["file"] in missing or accepted_as in missing:
            later = (history.events(type=kind, lesson=recorded["lesson"]) for kind in CHANGES - {recorded["type"]})
            events += [recorded, *sorted((e for some in later for e in some), key=lambda e: (e["ts"][:-1], e["id"]))]
    for event in events:
        if event["id"] not in waiting and event["type"] not in NOT_REPLAYED:
            try:
                replay(ws, event)
            except ScarsError:  # it was refused the first time, too
                continue
