"""Bringing back from the log the lessons, captures, daily logs and digests that `git clean -x` removed.

A mark lies among them. While it is there, a missing file was deleted on purpose and stays deleted. When it has gone
too, the folder was cleaned. Each worktree of a bare repository gets its copies in the same way.
"""

from __future__ import annotations

import json
import os

from scars.apply import archive_copy
from scars.base import ScarsError, files
from scars.base.events import sortable
from scars.base.ids import fingerprint
from scars.log.history import open_history
from scars.workspace.finding import IN_PLACE
from scars.workspace.folders import siblings
from scars.workspace.git import git, is_stashed
from scars.workspace.ignoring import PRIVATE_FOLDERS, exclude_captures
from scars.workspace.workspace import KEPT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Event
    from scars.log.history import History
    from scars.workspace.workspace import Workspace

    Replay = Callable[[Workspace, list[Event]], None]

PRIVATE = tuple(f"lessons/{name}" for name in PRIVATE_FOLDERS)
DELETED = "deleted"  # in the private state: lessons that went while the mark stayed, until the person has been told
NOT_REPLAYED = ("lesson.promoted", "lesson.demoted")  # their blocks and skills are redrawn anyway


def _markdown_in(ws: Workspace, *folders: str) -> set[str]:
    """Relative to the memory folder, as all names here are."""
    found = set()
    for folder in folders:
        path = os.path.join(ws.memory, folder)
        if os.path.isdir(path):
            found |= {os.path.join(folder, name) for name in os.listdir(path) if name.endswith(".md")}
    return found


def _present(ws: Workspace) -> set[str]:
    return _markdown_in(ws, "", "insights", "lessons", *PRIVATE)


def _read_list(ws: Workspace, name: str) -> set[str]:
    try:
        return set(json.loads(files.read_text(os.path.join(ws.local, name))))
    except (OSError, ValueError):
        return set()


def _write_list(ws: Workspace, name: str, before: set[str], after: set[str]) -> None:
    if after != before:
        files.overwrite(os.path.join(ws.local, name), [json.dumps(sorted(after)).encode()])


def _note_deleted(ws: Workspace, lessons: set[str]) -> None:
    if lost := _never_committed(ws, lessons):
        untold = _read_list(ws, DELETED)
        _write_list(ws, DELETED, untold, untold | lost)


def take_deleted(ws: Workspace) -> set[str]:
    """Each name is handed out once."""
    untold = _read_list(ws, DELETED)
    _write_list(ws, DELETED, untold, set())
    return untold


def restore_missing(ws: Workspace, replay: Replay) -> None:
    """Also takes stock, for next time. The caller holds the apply lock."""
    if not ws.state or not ws.known_writer:
        return
    was_cleaned = not os.path.exists(ws.own(IN_PLACE))
    if is_stashed(ws):
        return
    # `kept` lists the drafts and captures that should exist, and `here` all that this work tree had last time.
    here = f"present-{fingerprint(ws.root)}" if ws.repository and ws.repository.linked else "present"
    kept = _read_list(ws, KEPT)
    before = _read_list(ws, here)
    present = _present(ws)
    if was_cleaned:
        exclude_captures(ws)
        archive_copy.put_back(ws, _never_committed(ws, archive_copy.copied_notes(ws)))
        missing = (kept - present) | _never_committed(ws, before - kept - present)
    else:
        _note_deleted(ws, {name for name in before - present if os.path.dirname(name) == "lessons"})
        missing = kept - before - present  # what another worktree has learned
    if missing:
        deadline = ws.deadline
        ws.deadline = None  # a replay that stopped halfway could bring back a draft without its rejection
        try:
            _replay_files(ws, missing, replay)
        finally:
            ws.deadline = deadline
        present = _present(ws)
    if siblings(ws):
        _retire_as_elsewhere(ws, present, replay)
    new = {name for name in present - before if os.path.dirname(name) in PRIVATE}
    _write_list(ws, KEPT, kept, (kept & present) | new)
    _write_list(ws, here, before, present)
    if was_cleaned:
        for folder in PRIVATE:  # this outranks any `!` rule of the project's, on every branch
            files.create(ws.in_memory(folder, ".gitignore"), "*\n")
        files.create(ws.own(IN_PLACE), f"{ws.known_writer}\n")  # by which `init` knows a folder that was moved
    os.utime(ws.own(IN_PLACE))  # hooks compare its time with that of `kept`


def _retire_as_elsewhere(ws: Workspace, present: set[str], replay: Replay) -> None:
    """A draft that was rejected in another worktree must not live on in this one's copy."""
    last_marks = {event["lesson"]: event for event in open_history(ws).events(type="lesson.marked")}
    for lesson, event in last_marks.items():
        name = f"lessons/drafts/{lesson}.md"
        if event["status"] not in ("rejected", "superseded") or name not in present:
            continue
        if f"status: {event['status']}" not in files.read_text(ws.in_memory(name)):
            replay(ws, [event])


def _never_committed(ws: Workspace, names: set[str]) -> set[str]:
    """A file that some branch holds is git's to bring back, and a copy of ours would block that checkout."""
    if not names:
        return set()
    folder = ws.relative(ws.memory)
    listing = git(ws, "log", "--all", "--format=", "--name-only", "-z", f"--relative={_from_top(ws)}", "--", folder)
    if listing is None:
        return set()
    return names - {path.strip() for path in listing.split("\0")}


def _from_top(ws: Workspace) -> str:
    return ws.repository.prefix(ws.memory) if ws.repository else ""


def _lesson_events(history: History, missing: set[str]) -> list[Event]:
    """Each missing lesson's story: how it was written, and every change since."""
    from scars.log.history_feed import CHANGES

    events = []
    for recorded in history.events(type="lesson.recorded"):
        names = {f"lessons/{recorded['file']}", f"lessons/{recorded['file'].removeprefix('drafts/')}"}  # if accepted
        if names & missing:
            kinds = CHANGES - {"lesson.recorded", *NOT_REPLAYED}
            changes = [event for kind in kinds for event in history.events(type=kind, lesson=recorded["lesson"])]
            events += [recorded, *sorted(changes, key=lambda event: (sortable(event["ts"]), event["id"]))]
    return events


def _replay_files(ws: Workspace, missing: set[str], replay: Replay) -> None:
    history = open_history(ws)
    captures = {f"lessons/{event['file']}": event for event in history.events(type="capture.filed")}
    digests = {event.get("file"): event for event in history.events(type="digest.written")}
    steps = [[event] for event in _lesson_events(history, missing)]
    steps += [[captures[name]] for name in missing if name in captures]
    steps += [[digests[f"{ws.folder}/{name}"]] for name in missing if f"{ws.folder}/{name}" in digests]
    days = {name[:10] for name in missing if name[:4].isdigit()}
    if days:
        steps.append([event for event in history.events(type="journal.written") if event["day"] in days])
    waiting = {event["id"] for event in history.pending()}
    for step in steps:
        done_before = [event for event in step if event["id"] not in waiting]
        try:
            if done_before:
                replay(ws, done_before)
        except ScarsError:  # it was refused the first time, too
            continue
