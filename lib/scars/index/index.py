"""The cache of the Markdown files: lessons for `scan`, passages for `search`."""

from __future__ import annotations

import os
import time

from scars.index import lesson_index, passage_index, rule_index, sweep
from scars.workspace.cache import open_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable
    from typing import Any, Literal

    from scars.index.sweep import Listing, Version
    from scars.workspace.workspace import Workspace

    # "folders" notices files that came or went. "files" also notices edits in place, at a stat call a file.
    # "small" is "files" while there are few enough of them.
    Depth = Literal["folders", "small", "files"]
    FolderRow = list[Any]  # its stamp, checksum, number of files and subfolders
    Progress = Callable[[list[list[str]]], Iterable[list[str]]]

SCHEMA = f"""
CREATE TABLE folders (path TEXT PRIMARY KEY, stamp INTEGER, checksum INTEGER, files INTEGER, children TEXT, names BLOB);
CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, folder TEXT, name TEXT, version TEXT, layer TEXT, problem TEXT,
    UNIQUE (folder, name));
CREATE TABLE lessons (
    file_id INTEGER PRIMARY KEY, id TEXT, path TEXT, state TEXT, priority TEXT, pattern_key TEXT, promoted_to TEXT,
    agrees_with TEXT, record TEXT);
CREATE INDEX lessons_by_id ON lessons (id COLLATE NOCASE);
CREATE INDEX lessons_by_state ON lessons (state, priority, id);
CREATE INDEX lessons_by_key ON lessons (pattern_key);
CREATE TABLE superseded (file_id INTEGER, id TEXT);
CREATE TABLE unsplit (file_id INTEGER PRIMARY KEY);
{lesson_index.SCHEMA};
{rule_index.SCHEMA};
{passage_index.SCHEMA}
"""
SMALL_MEMORY = 2000
UNKNOWN: FolderRow = [None, None, 0, ""]
# A larger file takes longer than a hook has, and waits for the next command or job.
HOOK_FILE_BYTES = 1 << 20
# A folder changed this recently may change again within the same tick of the file system's clock.
SETTLED_NANOSECONDS = 50_000_000


def open_index(ws: Workspace, depth: Depth = "files", progress: Progress = iter) -> sqlite3.Connection:
    return open_cache(ws, "files", SCHEMA, lambda db: _refresh(ws, db, depth, progress))


def open_for_search(ws: Workspace, depth: Depth = "files") -> sqlite3.Connection:
    """Also with the passages of the lessons that came in bulk, which nothing else needs."""

    def catch_up(db: sqlite3.Connection) -> None:
        _refresh(ws, db, depth, iter)
        if db.execute("SELECT 1 FROM unsplit").fetchone():
            from scars.index.indexing import split_the_rest

            split_the_rest(ws, db)

    return open_cache(ws, "files", SCHEMA, catch_up)


def _refresh(ws: Workspace, db: sqlite3.Connection, depth: Depth, progress: Progress) -> None:
    rows = db.execute("SELECT path, stamp, checksum, files, children FROM folders")
    known = {path: rest for path, *rest in rows}
    is_small = sum(files for _, _, files, _ in known.values()) <= SMALL_MEMORY
    thorough = depth == "files" or (depth == "small" and is_small)
    waiting = [root for root in reversed(sweep.roots(ws)) if not root or sweep.may_follow(ws, root)]
    visited = set()
    while waiting:
        folder = waiting.pop()
        if folder in visited:
            continue
        row = known.get(folder, UNKNOWN)
        try:
            stamp = os.stat(folder).st_mtime_ns if folder else 0
            listing = None if _is_unchanged(db, folder, stamp, row, thorough) else sweep.list_folder(ws, folder)
        except OSError:  # missing, unreadable, or a single file
            continue
        visited.add(folder)
        if listing:
            _update(ws, db, folder, stamp, listing, row, progress)
            waiting += listing[1]
        else:
            waiting += row[3].splitlines()
    for folder in known.keys() - visited:
        if _sync(ws, db, folder, {}, progress):
            db.execute("DELETE FROM folders WHERE path = ?", (folder,))


def _is_unchanged(db: sqlite3.Connection, folder: str, stamp: int, row: FolderRow, thorough: bool) -> bool:
    known_stamp, known_checksum, _, _ = row
    if folder == sweep.SINGLE_FILES or stamp != known_stamp:
        return False
    if not thorough:
        return True
    (joined,) = db.execute("SELECT names FROM folders WHERE path = ?", (folder,)).fetchone() or (b"",)
    return bool(sweep.checksum_of(folder, joined.split(b"/") if joined else []) == known_checksum)


def _update(
    ws: Workspace, db: sqlite3.Connection, folder: str, stamp: int, listing: Listing, row: FolderRow, progress: Progress
) -> None:
    files, children = listing
    checksum = sweep.checksum(files.values())
    if [stamp, checksum] != row[:2]:
        if not _sync(ws, db, folder, files, progress):
            return
        if any(_is_too_large(ws, version) for version in files.values()):
            checksum = -1  # so that the next caller compares the files again
    if time.time_ns() - stamp <= SETTLED_NANOSECONDS:
        stamp = -1
    new_row = [stamp, checksum, len(files), "\n".join(children)]
    if new_row != row:
        names = os.fsencode("/".join(sorted(files)))
        db.execute("INSERT OR REPLACE INTO folders VALUES (?, ?, ?, ?, ?, ?)", (folder, *new_row, names))


def _is_too_large(ws: Workspace, version: Version | None) -> bool:
    return ws.deadline is not None and version is not None and version[0] > HOOK_FILE_BYTES


def _sync(ws: Workspace, db: sqlite3.Connection, folder: str, files: dict[str, Version], progress: Progress) -> bool:
    """Bring one folder's rows up to date. False if the hook's time ran out first."""
    stored = dict(db.execute("SELECT name, version FROM files WHERE folder = ?", (folder,)))
    names = sorted(stored.keys() | files.keys())
    changed = [name for name in names if stored.get(name) != sweep.version_text(files.get(name))]
    changed = [name for name in changed if not _is_too_large(ws, files.get(name))]
    if not changed:
        return True
    from scars.index.backlog import work_off  # with the parsers, which a call with nothing new never loads

    return work_off(ws, db, folder, changed, files, progress)
