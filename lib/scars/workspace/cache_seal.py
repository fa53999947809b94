"""Noticing that something other than us wrote to a cache. SQLite keeps no checksums, so it may never tell.

A cache that we close gets a fixed modification time, which any later write replaces. Every process holds a shared
lock on the folder while it uses the caches, so one that gets the lock alone knows that none is half-way to sealing.
"""

from __future__ import annotations

import fcntl
import os
import time

from scars.base.files import remove
from scars.workspace.workspace import HOOK_PATIENCE

SEALED = 1_000_000_000


def cache_files(folder: str) -> list[str]:
    entries = os.scandir(folder) if os.path.isdir(folder) else ()
    return sorted(entry.path for entry in entries if not entry.is_dir(follow_symlinks=False))


def _unsealed(folder: str) -> list[str]:
    """One with a journal is in use, or was left by a crash, from which SQLite recovers."""
    paths = cache_files(folder)
    closed = [path for path in paths if path.endswith(".sqlite") and f"{path}-wal" not in paths]
    return [path for path in closed if os.lstat(path).st_mtime != SEALED]


def _locked(descriptor: int, how: int) -> bool:
    try:
        fcntl.flock(descriptor, how | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def enter(folder: str) -> tuple[int, bool]:
    """Start using the folder: a descriptor for `leave`, and whether a cache with a broken seal was dropped."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    broken = _unsealed(folder) if _locked(descriptor, fcntl.LOCK_EX) and os.access(folder, os.W_OK) else []
    for path in broken:
        remove(f"{path}-shm")
        remove(path)
    give_up = time.monotonic() + HOOK_PATIENCE
    while not _locked(descriptor, fcntl.LOCK_SH) and time.monotonic() < give_up:
        time.sleep(0.001)
    return descriptor, bool(broken)


def leave(folder: str, descriptor: int) -> None:
    """After closing the connections."""
    try:
        for path in _unsealed(folder):
            os.utime(path, (SEALED, SEALED), follow_symlinks=False)
    except OSError:  # read-only, or just deleted
        pass
    finally:
        os.close(descriptor)
