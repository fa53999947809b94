"""Makes the files agree with the log: the event comes first, then the change, then the record that it was done."""

from __future__ import annotations

import importlib
from itertools import groupby

from scars.apply.restoring import restore_missing
from scars.base.errors import ScarsError
from scars.log.history import open_history
from scars.workspace.ignoring import exclude_captures
from scars.workspace.locks import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

# Event type → module and function. The same types are in history_feed.CHANGES.
HANDLERS = {
    "lesson.recorded": "apply.lesson_files.record",
    "lesson.explained": "apply.lesson_files.explain",
    "lesson.marked": "apply.lesson_files.mark",
    "capture.filed": "apply.lesson_files.file_capture",
    "lesson.promoted": "stats.promotion.files.move",
    "lesson.demoted": "stats.promotion.files.move",
    "digest.written": "memory.digest_files.written",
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
]
BEFORE_ARCHIVING = ("journal.written", "digest.written")
CHANGES_A_STEP = 200


def _run(name: str, *arguments: object) -> list[str]:
    module, _, function = name.rpartition(".")
    return getattr(importlib.import_module(f"scars.{module}"), function)(*arguments) or []


def _done_together(ws: Workspace, events: list[Event]) -> bool:
    """If that fails, they are carried out one by one, which finds the one at fault."""
    if events[0]["type"] not in IN_BULK:
        return False
    try:
        _handle(ws, events)
    except (OSError, ScarsError, KeyError, TypeError, AttributeError):
        return False
    return True


def _carry_out(ws: Workspace, events: list[Event]) -> list[str]:
    """A change that is refused is given up, with its reason in the log. One that merely failed stays pending."""
    from scars.log.append import append  # a session's start comes here only to take stock, and needs neither
    from scars.log.history_feed import applied_id

    problems, done, together = [], [], _done_together(ws, events)
    for event in events:
        result = {}
        try:
            if not together:
                _handle(ws, [event])
        except OSError as error:
            problems.append(f"{event['type']} is still pending: {error}")
            continue
        except (ScarsError, KeyError, TypeError, AttributeError) as error:
            result["refused"] = str(error) if isinstance(error, ScarsError) else f"the event is malformed ({error!r})"
            problems.append(f"{event['type']} was not applied: {result['refused']}")
        done.append({"id": applied_id(event["id"]), "type": "change.applied", "ref": event["id"], **result})
    append(ws, done)
    return problems


def _handle(ws: Workspace, events: list[Event]) -> None:
    """Events of one type."""
    kind = events[0]["type"]
    for argument in [events] if kind in IN_BULK else events:
        _run(HANDLERS[kind], ws, argument)


def _pending(ws: Workspace, only: set[str] | None) -> list[str]:
    """The files that `git clean` took come back first, since a pending change may be to one of them."""
    restore_missing(ws, _handle)
    events = [event for event in open_history(ws).pending() if only is None or event["id"] in only]
    if not events:
        return []
    from scars.apply.tracked import allowed

    exclude_captures(ws)
    events = allowed(ws, events)
    runs = (list(run) for _, run in groupby(events, lambda event: event["type"] in IN_BULK and event["type"]))
    steps = (run[at : at + CHANGES_A_STEP] for run in runs for at in range(0, len(run), CHANGES_A_STEP))
    problems: list[str] = []
    for step in steps:
        # A log stays in its place while its last lines or its digest are still to be written.
        waits = problems and step[0]["type"] == "memory.archived"
        if not (waits and any(event["type"] in BEFORE_ARCHIVING for event in open_history(ws).pending())):
            problems += _carry_out(ws, step)
    restore_missing(ws, _handle)
    return problems


def apply_pending(ws: Workspace, only: set[str]) -> list[str]:
    """Carry out just these events. A hook that finds the lock taken leaves them to the next run."""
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
