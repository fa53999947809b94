"""The cache of the Markdown files: lessons for `scan`, passages for `search`."""

from __future__ import annotations

import os
import time

from scars.index import lesson_index, passage_index, rule_index, sweep
from scars.workspace.cache import open_cache, transaction

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable
    from typing import Literal

    from scars.workspace.workspace import Workspace

    # "folders" notices files that came or went. "files" also notices edits in place, at a stat call a file.
    # "small" is "files" while there are few enough of them.
    Depth = Literal["folders", "small", "files"]
    Progress = Callable[[list[list[str]]], Iterable[list[str]]]

SCHEMA = f"""
CREATE TABLE folders (path TEXT PRIMARY KEY, stamp INTEGER, digest INTEGER, files INTEGER, children TEXT, names BLOB);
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
{lesson_index.SCHEMA};
{rule_index.SCHEMA};
{passage_index.SCHEMA}
"""
SMALL_MEMORY = 2000
FILES_A_STEP, MAX_STEPS = 100, 12
# Even on a machine so busy that a hook's time is up, it reads this much: a new lesson must not be missed.
LEAST_PROGRESS_BYTES = 1 << 16
# A larger file takes longer than a hook has, and waits for the next command or job.
HOOK_FILE_BYTES = 1 << 20
# Reading one file cannot be interrupted, so a hook starts on a large one only with the time to come near its end.
LARGE_FILE_BYTES, BYTES_A_SECOND = 1 << 18, 4 << 20
# A folder changed this recently may change again within the same tick of the file system's clock.
SETTLED_NANOSECONDS = 50_000_000


def open_index(ws: Workspace, depth: Depth = "files", progress: Progress = iter) -> sqlite3.Connection:
    return open_cache(ws, "files", SCHEMA, lambda db: _refresh(ws, db, depth, progress))


def _refresh(ws: Workspace, db: sqlite3.Connection, depth: Depth, progress: Progress) -> None:
    known = {path: rest for path, *rest in db.execute("SELECT path, stamp, digest, files, children FROM folders")}
    thorough = depth == "files" or (depth == "small" and sum(row[2] for row in known.values()) <= SMALL_MEMORY)
    waiting = [root for root in reversed(sweep.roots(ws)) if not root or sweep.may_follow(ws, root)]
    visited = set()
    while waiting:
        folder = waiting.pop()
        if folder in visited:
            continue
        old_stamp, old_digest, _, children = known.get(folder) or (None, None, 0, "")
        try:
            stamp = os.stat(folder).st_mtime_ns if folder else 0
            unchanged = folder and stamp == old_stamp
            unchanged = unchanged and (not thorough or sweep.digest_of(folder, _names(db, folder)) == old_digest)
            listing = None if unchanged else sweep.list_folder(ws, folder)
        except OSError:  # missing, unreadable, or a single file
            continue
        visited.add(folder)
        if listing:
            files, children = listing[0], "\n".join(listing[1])
            digest = sweep.digest(files.values())
            if (stamp, digest) != (old_stamp, old_digest):
                if not _sync(ws, db, folder, files, progress):
                    return
                if any(_is_too_large(ws, version) for version in files.values()):
                    digest = -1  # so that the next caller compares the files again
            stamp = stamp if time.time_ns() - stamp > SETTLED_NANOSECONDS else -1
            if (row := [stamp, digest, len(files), children]) != known.get(folder):
                names = os.fsencode("/".join(sorted(files)))
                db.execute("INSERT OR REPLACE INTO folders VALUES (?, ?, ?, ?, ?, ?)", (folder, *row, names))
        waiting += filter(None, children.split("\n"))
    for folder in known.keys() - visited:
        if _sync(ws, db, folder, {}, progress):
            db.execute("DELETE FROM folders WHERE path = ?", (folder,))


def _names(db: sqlite3.Connection, folder: str) -> list[bytes]:
    (joined,) = db.execute("SELECT names FROM folders WHERE path = ?", (folder,)).fetchone() or (b"",)
    return joined.split(b"/") if joined else []


def _is_too_large(ws: Workspace, version: tuple[int, int, int] | None) -> bool:
    return ws.deadline is not None and version is not None and version[0] > HOOK_FILE_BYTES


def _sync(
    ws: Workspace, db: sqlite3.Connection, folder: str, files: dict[str, tuple[int, int, int]], progress: Progress
) -> bool:
    """Bring one folder's rows up to date, in steps that each commit. False if the hook's time ran out first."""
    stored = dict(db.execute("SELECT name, version FROM files WHERE folder = ?", (folder,)))
    versions = {name: f"[{size}, {modified}, {changed}]" for name, (size, modified, changed) in files.items()}
    changed = sorted(name for name in stored.keys() | versions.keys() if stored.get(name) != versions.get(name))
    if not (changed := [name for name in changed if not _is_too_large(ws, files.get(name))]):
        return True
    from scars.index.indexing import reindex  # the parsers, which a call with nothing new never loads

    # Each commit rewrites most pages of the word tables, so a command makes few of them.
    size, each = 0, max(FILES_A_STEP, len(changed) // MAX_STEPS if ws.deadline is None else 0)
    if len(changed) > FILES_A_STEP:
        db.execute("PRAGMA cache_size = -32768")
    for step in progress([changed[at : at + each] for at in range(0, len(changed), each)]):
        with transaction(db):
            db.execute("INSERT OR REPLACE INTO folders VALUES (?, NULL, NULL, ?, '', NULL)", (folder, len(files)))
            for name in step:
                own = files[name][0] if name in files else 0
                if own > LARGE_FILE_BYTES and ws.out_of_time(own / BYTES_A_SECOND):
                    return False
                reindex(ws, db, folder, name, versions.get(name))
                size += own
                if size > LEAST_PROGRESS_BYTES and ws.out_of_time():
                    return False
        if len(step) == FILES_A_STEP and ws.out_of_time():
            return False
    return True
