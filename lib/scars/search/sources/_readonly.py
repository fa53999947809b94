"""Reading another program's SQLite database without changing or creating a file.

`mode=ro` alone is not enough: on a database in WAL mode it creates the -wal and -shm files when they are missing.
"""

from __future__ import annotations

import fcntl
import os
import sqlite3
import time

from scars.base import ScarsError
from scars.workspace.cache import BUSY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

LOCK_PATIENCE = 0.1
SHARED_LOCK = 510, 0x40000002  # the length and start of the bytes that SQLite's readers lock


def read_database(path: str, deadline: float, read: Callable[[sqlite3.Connection], T]) -> T:
    if not os.path.isfile(path):
        raise ScarsError(f"there is no database at {path}")
    patience = min(deadline, time.monotonic() + LOCK_PATIENCE)
    while True:
        try:
            return _attempt(os.path.realpath(path), deadline, read)
        except BlockingIOError as error:
            problem = f"{path} {error.args[-1] if error.errno is None else 'is locked'}"
        except OSError as error:
            raise ScarsError(f"{path} cannot be read: {error.strerror}") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_INTERRUPT:
                raise ScarsError(f"{path} did not answer in time") from None
            problem = f"{path} cannot be read: {error}"
            if code not in (*BUSY, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):  # as when a writer is starting
                raise ScarsError(problem) from None
        if time.monotonic() > patience:
            raise ScarsError(problem)
        time.sleep(0.005)


def _attempt(path: str, deadline: float, read: Callable[[sqlite3.Connection], T]) -> T:
    with open(path, "rb") as file:
        # While we hold a reader's lock, a writer that closes cannot delete the -wal file that we have just seen.
        fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, *SHARED_LOCK)
        before = _version(path)
        in_wal_mode = file.read(20)[18:] == b"\2\2"
        at_rest = in_wal_mode and not (os.path.exists(path + "-wal") and os.path.exists(path + "-shm"))
        if at_rest and os.path.exists(path + "-wal") and os.path.getsize(path + "-wal"):
            raise BlockingIOError("has changes in its -wal file but no -shm file; open it once with its own program")
        escaped = path.replace("%", "%25").replace("?", "%3F").replace("#", "%23")
        uri = f"file:{escaped}?mode=ro&{'immutable' if at_rest else 'readonly_shm'}=1"
        db = sqlite3.connect(uri, timeout=0, uri=True, isolation_level=None)
        try:
            db.text_factory = lambda data: data.decode(errors="replace")
            db.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
            db.execute("BEGIN")
            return read(db)
        finally:
            db.close()
            if at_rest and _version(path) != before:  # which makes a result and an error alike meaningless
                raise BlockingIOError("kept changing while it was read")


def _version(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns
