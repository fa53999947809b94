"""What the log's cache knows events and files by, and which files it has yet to read."""

from __future__ import annotations

import os
import zlib

from scars.log.files import log_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.workspace.workspace import Workspace

# Most of any log. They stay out of `by_type`, which SQLite uses only for a query with this very condition.
COMMON_TYPES = ("lesson.shown", "lesson.outcome")


def short(name: str) -> int:
    """Four bytes that stand for an id or a name in the cache. Two may share them, so the event itself decides."""
    return zlib.crc32(name.encode("utf-8", "surrogatepass")) - (1 << 31)


def stamp(status: os.stat_result) -> str:
    return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}"


def unread(ws: Workspace, db: sqlite3.Connection) -> dict[str, os.stat_result | None]:
    """The files that changed since they were read to the end; None for one that is gone."""
    read = dict(db.execute("SELECT path, stamp FROM positions"))
    files = log_files(ws)
    gone = dict.fromkeys(read.keys() - files.keys())
    return gone | {path: status for path, status in files.items() if read.get(path) != stamp(status)}
