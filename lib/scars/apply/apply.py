"""Makes the files agree with the log: the event comes first, then the change, then the record that it was done."""

from __future__ import annotations

import importlib
from itertools import groupby

from scars.apply.restoring import restore_missing
from scars.base import ScarsError
from scars.base.events import present
from scars.log.history import open_history
from scars.workspace.ignoring import exclude_captures
from scars.workspace.locks import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

# Event type → module and function. The same types are in history_feed.CHANGES.
HANDLERS = {
    "lesson.recorded": "apply.lesson_files.create",
    "lesson.explained": "apply.lesson_files.explain",
    "lesson.marked": "apply.lesson_files.mark",
    "capture.filed": "apply.lesson_files.file_capture",
    "lesson.promoted": "stats.promotion.files.move",
    "lesson.demoted": "stats.promotion.files.move",
    "digest.written": "memory.compaction.write_digest",
    "journal.written": "memory.journal_files.written",
    "memory.archived": "memory.archive.archived",
    "memory.restored": "memory.archive.restored",
}
# These come in hundreds, so their handlers take a list of events.
IN_BULK = ("journal.written", "memory.archived", "memory.restored", "lesson.promoted", "lesson.demoted")
# Parts of files that are drawn anew from the whole log. Each is `(ws) -> problems`.
# The first checks every file for edits. Ours are renames, which the others notice from the folders alone.
VIEWS = [
    "stats.stats_lines.refresh",
    "stats.promotion.files.refresh",
    "stats.overview.refresh",
    "apply.sharing.refresh",
    "apply.archive_copy.refresh",
]
BEFORE_ARCHIVING = ("journal.written", "digest.written")
CHANGES_A_STEP = 200


def _run(name: str, *arguments: object) -> list[str]:
    module, _, function = name.rpartition(".")
    return getattr(importlib.import_module(f"scars.{module}"), function)(*arguments) or []


def _handle(ws: Workspace, events: list[Event]) -> None:
    """Events of one type."""
    kind = events[0]["type"]
    if kind in IN_BULK:
        _run(HANDLERS[kind], ws, events)
        return
    for event in events:
        _run(HANDLERS[kind], ws, event)


def _refusal(ws: Workspace, events: list[Event]) -> str | None:
    """Carry them out, and say why if that can never work. OSError means that it may work later."""
    try:
        _handle(ws, events)
    except ScarsError as error:
        return str(error)
    except (KeyError, TypeError, AttributeError) as error:
        return f"the event is malformed ({error!r})"
    return None


def _done_together(ws: Workspace, events: list[Event]) -> bool:
    """If that fails, they are carried out one by one, which finds the one at fault."""
    try:
        return events[0]["type"] in IN_BULK and _refusal(ws, events) is None
    except OSError:
        return False


def _carry_out(ws: Workspace, events: list[Event]) -> list[str]:
    """A change that is refused is given up, with its reason in the log. One that merely failed stays pending."""
    from scars.log.append import append  # a session's start comes here only to take stock, and needs neither
    from scars.log.history_feed import applied_id

    together = _done_together(ws, events)
    problems, receipts = [], []
    for event in events:
        try:
            refusal = None if together else _refusal(ws, [event])
        except OSError as error:
            problems.append(f"{event['type']} is still pending: {error}")
            continue
        if refusal:
            problems.append(f"{event['type']} was not applied: {refusal}")
        receipt = present(id=applied_id(event["id"]), type="change.applied", ref=event["id"], refused=refusal or "")
        receipts.append(receipt)
    append(ws, receipts)
    return problems


def _steps(events: list[Event]) -> Iterator[list[Event]]:
    """In their order, and with each bulk type apart from the rest. A step is recorded as done with one fsync."""
    for _, group in groupby(events, lambda event: event["type"] if event["type"] in IN_BULK else None):
        run = list(group)
        for start in range(0, len(run), CHANGES_A_STEP):
            yield run[start : start + CHANGES_A_STEP]


def _must_wait(ws: Workspace, step: list[Event]) -> bool:
    """A daily log stays in its place while its last lines or its digest are still to be written."""
    if step[0]["type"] != "memory.archived":
        return False
    return any(event["type"] in BEFORE_ARCHIVING for event in open_history(ws).pending())


def _pending(ws: Workspace, only: set[str] | None) -> list[str]:
    restore_missing(ws, _handle)  # first, since a pending change may be to a file that `git clean` took
    events = [event for event in open_history(ws).pending() if only is None or event["id"] in only]
    if not events:
        return []
    from scars.apply.tracked import allowed

    exclude_captures(ws)
    problems: list[str] = []
    for step in _steps(allowed(ws, events)):
        if not (problems and _must_wait(ws, step)):
            problems += _carry_out(ws, step)
    restore_missing(ws, _handle)  # to take stock of the new files
    return problems


def apply_pending(ws: Workspace, only: set[str]) -> list[str]:
    """Carry out just these events. A hook that finds the lock taken leaves them to a later call or job."""
    with Lock(ws, "apply") as held:
        return _pending(ws, only) if held else []


def apply(ws: Workspace) -> list[str]:
    """Carry out all that is pending and refresh the views. Returns what could not be done."""
    with Lock(ws, "apply"):
        return apply_locked(ws)


def apply_locked(ws: Workspace) -> list[str]:
    return _pending(ws, None) + refresh_views(ws)


def refresh_views(ws: Workspace) -> list[str]:
    problems = []
    for view in VIEWS:
        try:
            problems += _run(view, ws)
        except (ScarsError, OSError) as error:
            problems.append(str(error))
    return problems
