"""The daily logs on disk, and which of them a digest covers."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator

from scars.base import ScarsError
from scars.base.files import read_text
from scars.base.places import is_inside
from scars.log.history import History
from scars.memory.compact import log_day
from scars.memory.lifetimes import text_hash
from scars.workspace.workspace import Workspace


def markdown_path(ws: Workspace, path: str, folder: str) -> str:
    """The real path of a file that an event names, which must be Markdown and under `folder`."""
    real = ws.path(path)
    if not (real.lower().endswith(".md") and is_inside(real, ws.path(folder))):
        raise ScarsError(f"{path!r} is not a Markdown file in {folder or 'the workspace'}, so it is left alone")
    return real


def markdown_files(ws: Workspace, *folders: str) -> Iterator[str]:
    """In these parts of the memory folder, relative to the workspace. A link is somebody else's file, and left out."""
    for folder in (f"{ws.folder}/{part}".rstrip("/") for part in folders):
        real = ws.path(folder)
        if os.path.isdir(real):
            names = (e.name for e in os.scandir(real) if e.is_file(follow_symlinks=False) and e.name.isprintable())
            yield from (f"{folder}/{name}" for name in sorted(names) if name.lower().endswith(".md"))


def daily_logs(ws: Workspace) -> dict[str, str]:
    """Each log's day, by its path."""
    return {path: day for path in markdown_files(ws, "", "daily") if (day := log_day(path, ws.folder))}


def digested(ws: Workspace, history: History, paths: list[str]) -> set[str]:
    """A log that was archived and then begun again, by an old transcript, needs a digest of its own."""
    covers = Counter(path for event in history.events(type="digest.written") for path in event.get("sources", []))
    archived = history.events(type="memory.archived")
    back = {event.get("ref") for event in history.events(type="memory.restored")}
    moves = Counter(event.get("source") for event in archived if event["id"] not in back)
    known = {event.get("checksum") for event in archived}
    return {
        path
        for path in paths
        if covers[path] > moves[path] or (covers[path] and text_hash(read_text(ws.path(path))) in known)
    }
