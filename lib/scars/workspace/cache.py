"""SQLite caches: derived from the log and the files, and rebuilt when missing, damaged or made by other code."""

from __future__ import annotations

import json
import os
import sqlite3
import sys
import time
from functools import cache

from scars import __version__
from scars.base import ScarsError
from scars.base.clock import DAY
from scars.base.files import remove
from scars.base.ids import fingerprint
from scars.workspace.workspace import HOOK_PATIENCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from scars.workspace.workspace import Workspace

    T = TypeVar("T")
    CatchUp = Callable[[sqlite3.Connection], None]

OLDEST_SQLITE = (3, 34)
COMMAND_PATIENCE = 120
IN_MEMORY = ":memory:"
BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
IS_INSTALLED = os.path.dirname(PACKAGE).endswith(("site-packages", "dist-packages"))
# For each cache, the folders of our code and the libraries on which its contents depend.
MADE_BY = {
    "log": (("log", "base"), ()),
    "files": (("index", "match", "lessons", "traps", "rules", "privacy", "markdown", "language"), ("Stemmer",)),
    "vectors": (("search/semantic",), ("ctranslate2", "tokenizers")),
}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def open_cache(ws: Workspace, name: str, schema: str, catch_up: CatchUp) -> sqlite3.Connection:
    """An up-to-date cache. Where none can be kept on disk, one is built in memory."""
    return healed(ws, lambda: _open(ws, name, schema, catch_up), only=name)


def _open(ws: Workspace, name: str, schema: str, catch_up: CatchUp) -> sqlite3.Connection:
    try:
        if name not in ws.caches:
            ws.caches[name] = _connect(ws, _file(ws, name, schema), schema)
        _catch_up_unless_busy(ws, name, catch_up)
    except sqlite3.OperationalError as error:
        if _code(error) not in BUSY + UNWRITABLE:
            raise
        ws.caches[name] = _connect(ws, IN_MEMORY, schema)
        catch_up(ws.caches[name])
    return ws.caches[name]


def _catch_up_unless_busy(ws: Workspace, name: str, catch_up: CatchUp) -> None:
    """A hook does not wait for another writer. It can go on with stale counts, but not without a new lesson."""
    db = ws.caches[name]
    try:
        catch_up(db)
    except sqlite3.OperationalError as error:
        if ws.deadline is None or _code(error) not in BUSY:
            raise
        db.execute("PRAGMA busy_timeout = 0")  # it has waited once
        if name == "files":
            copy = sqlite3.connect(IN_MEMORY, isolation_level=None)
            db.backup(copy)
            ws.caches["busy"] = db  # kept open for whoever still holds it
            ws.caches[name] = copy
            catch_up(copy)


def _file(ws: Workspace, name: str, schema: str) -> str:
    if ws.known_writer is None:  # nothing of a checkout that we have never written to is taken on trust
        return IN_MEMORY
    # The name holds all that the contents depend on, so a cache from elsewhere is never even opened.
    key = fingerprint(ws.root, ws.known_writer, schema, code_stamp(name))
    try:
        path = os.path.join(ws.cache_folder, f"{name}-{key}.sqlite")
        if os.path.islink(path) or not os.path.exists(path):
            os.makedirs(ws.cache_folder, 0o700, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_NOFOLLOW, 0o600))
        if ws.deadline is None and os.access(ws.cache_folder, os.W_OK):
            _remove_unused(ws, name, path)
    except (OSError, ScarsError):
        return IN_MEMORY
    return path


def _remove_unused(ws: Workspace, name: str, in_use: str) -> None:
    """One that changed today may belong to another installation, or to another worktree."""
    for entry in os.scandir(ws.cache_folder):
        is_another = entry.name.startswith(f"{name}-") and not entry.path.startswith(in_use)
        if is_another and entry.stat().st_mtime < time.time() - DAY:
            remove(entry.path)


def _connect(ws: Workspace, path: str, schema: str) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ScarsError(f"scars needs SQLite 3.34 or newer, and this Python has {sqlite3.sqlite_version}")
    patience = COMMAND_PATIENCE if ws.deadline is None else HOOK_PATIENCE
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")  # a power cut costs a rebuild at worst
    if _has_tables(db):
        return db
    db.execute("PRAGMA journal_mode = WAL")
    try:
        db.executescript(f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = 1; COMMIT")
    except sqlite3.OperationalError:
        db.rollback()
        if not _has_tables(db):  # else another process was quicker
            raise
    return db


def _has_tables(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA user_version").fetchone()[0])


def transaction(db: sqlite3.Connection) -> sqlite3.Connection:
    """`with transaction(db):` holds the write lock from the start, so what it reads cannot go stale."""
    db.execute("BEGIN IMMEDIATE")
    return db


def snapshot(db: sqlite3.Connection) -> sqlite3.Connection:
    """`with snapshot(db):` reads one state of the cache, whatever other processes commit meanwhile."""
    db.execute("BEGIN")
    return db


def close_caches(ws: Workspace) -> None:
    while ws.caches:
        ws.caches.popitem()[1].close()


def discard_caches(ws: Workspace, only: str = "") -> None:
    """With `only`, the other caches stay open for whoever holds them."""
    if not only:
        close_caches(ws)
    elif only in ws.caches:
        ws.caches.pop(only).close()
    if not os.path.isdir(ws.cache_folder):
        return
    entries = [entry for entry in os.scandir(ws.cache_folder) if entry.name.startswith(only)]
    paths = [entry.path for entry in entries if not entry.is_dir(follow_symlinks=False)]
    for path in sorted(paths, reverse=True):  # journals first: none may meet a new file
        remove(path)


def drop_damaged(ws: Workspace, only: str = "") -> None:
    from scars.workspace import repairs

    discard_caches(ws, only)
    repairs.remember(ws, "cache", f"the cache in {ws.relative(ws.cache_folder)} was corrupt, and has been rebuilt")


def is_damage(error: BaseException) -> bool:
    """SQLite says so, or a stored value does not decode. Any other error is a mistake of ours, and is shown."""
    if isinstance(error, sqlite3.DatabaseError):
        return _code(error) in DAMAGED or str(error).startswith("Could not decode")
    return isinstance(error, json.JSONDecodeError | UnicodeDecodeError)


def healed(ws: Workspace, work: Callable[[], T], only: str = "") -> T:
    """Damage shows only when a query meets it: then drop the caches and do the work again."""
    try:
        return work()
    except (sqlite3.DatabaseError, ValueError) as error:
        if not is_damage(error):
            raise
    drop_damaged(ws, only)
    return work()


@cache
def code_stamp(cache_name: str) -> str:
    """An upgrade, or an edit to a checkout, must never be served what the old code derived."""
    folders, libraries = MADE_BY[cache_name]
    paths = [os.path.join(PACKAGE, "__init__.py"), *filter(None, map(_file_of, libraries))]
    if not IS_INSTALLED:  # an installer writes every file anew, so there one of them tells
        paths += [path for folder in folders for path in _sources(os.path.join(PACKAGE, folder))]
    versions = sorted((status.st_size, status.st_mtime_ns) for status in map(os.stat, paths))
    return fingerprint(sys.version, sqlite3.sqlite_version, PACKAGE, __version__, versions)


def _file_of(library: str) -> str | None:
    """Where an import would find it. Loading `importlib` to ask would take longer than the whole stamp."""
    for finder in sys.meta_path:
        spec = finder.find_spec(library, None)
        if spec:
            return spec.origin
    return None


def _sources(folder: str) -> list[str]:
    paths = []
    for entry in os.scandir(folder):
        if not entry.is_dir():
            paths.append(entry.path)
        elif entry.name != "__pycache__":
            paths += _sources(entry.path)
    return paths
