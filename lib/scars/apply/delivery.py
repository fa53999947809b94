"""Both ends of the outbox: a command in a sandbox leaves events there, and the next hook call logs and applies them."""

from __future__ import annotations

import errno
import os
from typing import TYPE_CHECKING

from scars.apply import lesson_files
from scars.apply.apply import apply_pending
from scars.base import ScarsError
from scars.base.clock import timestamp
from scars.base.records import Event
from scars.log.append import append, prepare
from scars.log.history_feed import applied_id
from scars.workspace import outbox
from scars.workspace.cache import close_caches
from scars.workspace.finding import outboxes, roots_above
from scars.workspace.workspace import Workspace, personal_workspace

if TYPE_CHECKING:
    from scars.workspace.outbox import Letter

REFUSALS = (errno.EROFS, errno.EACCES, errno.EPERM)
CHANGES = {"lesson.recorded": lesson_files.create, "lesson.marked": lesson_files.mark}


def _is_about_lessons(events: list[Event]) -> bool:
    """All that may leave a sandbox."""
    return bool(events) and all(str(event.get("type")).startswith("lesson.") for event in events)


def leave_for_hook(ws: Workspace, events: list[Event], error: OSError) -> list[Event]:
    """For events that the log refused with `error`, which is raised again if they cannot wait in the outbox."""
    # A log in the work tree that refuses this command would refuse the hook too.
    lies_elsewhere = ws.bare or (ws.trusted and ws.repository is not None)
    if error.errno not in REFUSALS or not _is_about_lessons(events) or not lies_elsewhere:
        raise error
    prepared = [prepare(event, timestamp(ws.now())) for event in events]
    if not outbox.can_post():
        raise error
    done = [event["id"] for event in prepared if _done_from_here(ws, event)]
    if not outbox.post(ws, prepared, done, os.getcwd()):
        raise error
    return prepared


def _done_from_here(ws: Workspace, event: Event) -> bool:
    """From a worktree, or for a personal lesson, the file is out of reach too, and the hook writes it."""
    if event["type"] not in CHANGES:
        return False
    try:
        CHANGES[event["type"]](ws, event)
    except (OSError, ScarsError):
        return False
    return True


def deliver(ws: Workspace, cwd: str) -> None:
    """A letter for a workspace that is not around this session waits for a session that is."""
    for box in outboxes(cwd):
        for path, letter in outbox.letters(box):
            if letter["personal"]:
                addressee = personal_workspace()
            elif letter["root"] in (ws.root, *roots_above(cwd)):
                addressee = Workspace(letter["root"])
            else:
                continue
            if _is_about_lessons(letter["events"]) and _take_in(addressee, letter, ws.deadline):
                outbox.remove_letter(path)


def _take_in(ws: Workspace, letter: Letter, deadline: float | None) -> bool:
    if not (ws.bare or ws.trusted):
        return False
    ws.deadline = deadline
    try:
        receipts: list[Event] = [
            {"id": applied_id(name), "type": "change.applied", "ref": name} for name in letter["done"]
        ]
        append(ws, letter["events"] + receipts)
        apply_pending(ws, only={event["id"] for event in letter["events"]})
    except (OSError, ScarsError):  # it waits for the next call
        return False
    finally:
        close_caches(ws)
    return True
