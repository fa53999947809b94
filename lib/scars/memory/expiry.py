"""What in a workspace is due for the archive, and what can come back from it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TypedDict

from scars.base import ScarsError
from scars.base.clock import epoch, local_day
from scars.base.files import has_conflict, read_if_present, read_text
from scars.base.ids import derive_id
from scars.base.records import Event
from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.log.history import History, open_history
from scars.memory.daily_logs import daily_logs, digested, markdown_files
from scars.memory.excerpts import lines_of
from scars.memory.expire import (
    ARCHIVE,
    CAPTURES,
    DRAFTS,
    expire_entries,
    expire_file,
    holds_p0,
    is_stale_draft,
    opening_title,
)
from scars.memory.keeping import referred_to, tracked
from scars.memory.lifetimes import age, expired_entries, tagged_entries, text_hash, with_descendants
from scars.memory.restore import restore_entries, restore_files
from scars.workspace.workspace import Workspace

ARCHIVE_FOLDERS = (ARCHIVE, f"{ARCHIVE}/daily", f"{ARCHIVE}/drafts", f"{ARCHIVE}/errors", f"{ARCHIVE}/feature-requests")


def memory_files(ws: Workspace) -> tuple[str, str]:
    return "MEMORY.md", f"{ws.folder}/MEMORY.md"


def _memory(ws: Workspace) -> tuple[str, str]:
    """Its name and text. The name is not the real path's, since MEMORY.md may be a link."""
    at_the_root, in_the_folder = memory_files(ws)
    name = at_the_root if ws.path(at_the_root) == ws.memory_file() else in_the_folder
    return name, read_if_present(ws.memory_file()) or ""


class Lifetime(TypedDict):
    """Of a tagged entry of MEMORY.md."""

    path: str
    line: int
    last_line: int
    unit: str
    priority: str
    date: str | None
    expire: str | None
    unreadable: str | None
    expired: bool
    title: str


def lifetimes(ws: Workspace) -> Iterator[Lifetime]:
    source, text = _memory(ws)
    lines = lines_of(text)
    entries = tagged_entries(lines)
    expired = expired_entries(entries, local_day(ws.now()), ws.settings["expire"])
    restored = _restored(open_history(ws))
    expired = (entry for entry in expired if text_hash(lines[entry.start]) not in restored)
    due = {entry.start for entry in with_descendants(list(expired))}
    for entry in with_descendants(entries):
        yield {
            "path": source,
            "line": entry.start + 1,
            "last_line": entry.end,
            "unit": entry.unit,
            "priority": entry.priority,
            "date": entry.date,
            "expire": entry.expire,
            "unreadable": entry.unreadable,
            "expired": entry.start in due,
            "title": opening_title(lines[entry.start]),
        }


def due_for_archive(ws: Workspace, warn: Callable[[str], None]) -> list[Event]:
    """What `restore` brought back stays. So does a file that was archived once and is here again."""
    history = open_history(ws)
    restored = _restored(history)
    earlier = {event["id"] for event in history.events(type="memory.archived")}
    entries = [event for event in _due_entries(ws, history, earlier, warn) if event["opening"] not in restored]
    files = [event for event in _due_files(ws, history, warn) if event["source"] not in restored]
    return entries + [event for event in files if event["id"] not in earlier]


def _restored(history: History) -> set[str]:
    """The hash of each restored entry's first line, and the path of each restored file."""
    refs = {event.get("ref") for event in history.events(type="memory.restored")}
    moves = (event for event in history.events(type="memory.archived") if event["id"] in refs)
    return {event.get("opening") or event["source"] for event in moves}


def _due_entries(ws: Workspace, history: History, earlier: set[str], warn: Callable[[str], None]) -> Iterator[Event]:
    source, text = _memory(ws)
    if has_conflict(text):
        warn(f"{source} has a merge conflict, so nothing in it expires until that is resolved")
        return
    pending = {event["id"] for event in history.pending()}
    for event in expire_entries(text, source, local_day(ws.now()), ws.settings["expire"], ws.folder):
        while event["id"] in earlier and event["id"] not in pending:  # git has brought it back, so it goes again
            event["id"] = derive_id("again", event["id"])
        if event["id"] not in pending:
            yield event


def _due_files(ws: Workspace, history: History, warn: Callable[[str], None]) -> Iterator[Event]:
    limits = ws.settings["expire"]
    today = local_day(ws.now())
    taken = {path.lower() for path in markdown_files(ws, *ARCHIVE_FOLDERS)}
    drafts = list(markdown_files(ws, DRAFTS))
    movable = set(drafts) - tracked(ws, drafts)
    for lesson in lessons_where(open_index(ws), "state = 'draft'"):
        repeats = [event["ts"] for event in history.events(type="lesson.repeated", lesson=lesson["id"], last=1)]
        if lesson["path"] in movable and is_stale_draft(lesson, repeats, today, limits):
            text = read_text(ws.path(lesson["path"]))
            yield expire_file("draft", lesson["path"], text, lesson["title"], taken, ws.folder)
    yield from _due_captures(ws, history, taken, warn)
    old = {path: day for path, day in daily_logs(ws).items() if age(day, today) > limits["log_days"]}
    due = digested(ws, history, list(old))
    for path, text in _movable_texts(ws, due, warn):
        if not holds_p0(text):
            yield expire_file("log", path, text, f"Daily log of {old[path]}", taken, ws.folder)


def _movable_texts(ws: Workspace, paths: set[str], warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """Each file with its text, but for those that git tracks or another note refers to."""
    paths = paths - tracked(ws, list(paths))
    paths -= referred_to(ws, list(paths))
    for path in sorted(paths):
        try:
            text = read_text(ws.path(path))
        except (ScarsError, OSError) as problem:
            warn(str(problem))
            continue
        yield path, text


def _due_captures(ws: Workspace, history: History, taken: set[str], warn: Callable[[str], None]) -> Iterator[Event]:
    """Only those that we filed ourselves. Each repeat starts the time anew."""
    limit = ws.settings["expire"]["capture_days"]
    today = local_day(ws.now())
    latest = {f"{ws.folder}/lessons/{event['file']}": event for event in history.events(type="capture.filed")}
    ours = [path for path in markdown_files(ws, *CAPTURES) if path in latest]
    due = {path for path in ours if age(local_day(epoch(latest[path]["ts"])), today) > limit}
    for path, text in _movable_texts(ws, due, warn):
        yield expire_file("capture", path, text, opening_title(text.partition("\n")[0]), taken, ws.folder)


def in_archive(ws: Workspace) -> list[Event]:
    """The memory.archived events whose text is in the archive now, oldest first."""
    here = set(markdown_files(ws, *ARCHIVE_FOLDERS))
    events = open_history(ws).events(type="memory.archived")
    return list({event["archive"]: event for event in events if event.get("archive") in here}.values())


def restoring(ws: Workspace, wanted: list[Event]) -> list[Event]:
    events = restore_files(wanted)
    for event in events:
        if os.path.lexists(ws.path(event["source"])):
            raise ScarsError(f"{event['source']} exists again; move it aside, or copy from {event['archive']} by hand")
    source, text = _memory(ws)
    entries = [event | {"source": source} for event in wanted if event["kind"] == "entry"]
    kept = {event["archive"]: read_text(ws.path(event["archive"])) for event in entries}
    return [*events, *restore_entries(entries, in_archive(ws), text, kept)]
