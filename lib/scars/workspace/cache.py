"""SQLite caches under `memory/.cache/`: derived, and rebuilt when missing, damaged or made elsewhere."""

from __future__ import annotations

import atexit
import json
import os
import sqlite3
import time

from scars import __version__
from scars.base.errors import ScarsError
from scars.base.files import remove
from scars.base.ids import fingerprint
from scars.workspace import cache_seal
from scars.workspace.workspace import HOOK_PATIENCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from scars.workspace.workspace import Workspace

    T = TypeVar("T")

COMMAND_PATIENCE = 120
STALE_SECONDS = 86400
BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)

_in_use: set[Workspace] = set()


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def open_cache(
    ws: Workspace, name: str, schema: str, catch_up: Callable[[sqlite3.Connection], None]
) -> sqlite3.Connection:
    """An up-to-date cache. Where none can be kept on disk, one is built in memory."""
    return healed(ws, lambda: _open(ws, name, schema, catch_up))


def _open(ws: Workspace, name: str, schema: str, catch_up: Callable[[sqlite3.Connection], None]) -> sqlite3.Connection:
    try:
        if name not in ws.caches:
            ws.caches[name] = _connect(ws, _file(ws, name, schema), schema)
        try:
            catch_up(ws.caches[name])
        except sqlite3.OperationalError as error:
            if ws.deadline is None or _code(error) not in BUSY:
                raise
            ws.caches[name].execute("PRAGMA busy_timeout = 0")  # it has waited once
            if name == "files":  # a hook can go on with stale counts, but not without a new lesson
                ws.caches["busy"], ws.caches[name] = ws.caches[name], sqlite3.connect(":memory:", isolation_level=None)
                ws.caches["busy"].backup(ws.caches[name])
                catch_up(ws.caches[name])
    except sqlite3.OperationalError as error:
        if _code(error) not in BUSY + UNWRITABLE:
            raise
        ws.caches[name] = _connect(ws, ":memory:", schema)
        catch_up(ws.caches[name])
    return ws.caches[name]


def _file(ws: Workspace, name: str, schema: str) -> str:
    if ws.known_writer is None:  # nothing of a checkout that we have never written to is taken on trust
        return ":memory:"
    try:
        folder = ws.own(".cache")
        if ws.cache_hold is None:
            os.makedirs(folder, 0o700, exist_ok=True)
            ws.cache_hold, dropped = cache_seal.enter(folder)
            _in_use.add(ws)
            if dropped:
                _note_damage(ws)
        # The name holds all that the contents depend on, so a cache from elsewhere is never even opened.
        path = os.path.join(folder, f"{name}-{fingerprint(ws.root, ws.known_writer, schema, __version__)}.sqlite")
        if os.path.islink(path) or not os.path.exists(path):
            os.makedirs(folder, 0o700, exist_ok=True)
            for entry in os.scandir(folder):
                if entry.name.startswith(f"{name}-") and entry.stat().st_ctime < time.time() - STALE_SECONDS:
                    remove(entry.path)
            os.close(os.open(path, os.O_CREAT | os.O_NOFOLLOW, 0o600))
    except (OSError, ScarsError):
        return ":memory:"
    return path


def _connect(ws: Workspace, path: str, schema: str) -> sqlite3.Connection:
    patience = COMMAND_PATIENCE if ws.deadline is None else HOOK_PATIENCE
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")  # a power cut costs a rebuild at worst
    if not db.execute("PRAGMA user_version").fetchone()[0]:
        db.execute("PRAGMA journal_mode = WAL")
        try:
            db.executescript(f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = 1; COMMIT")
        except sqlite3.OperationalError:
            db.rollback()
            if not db.execute("PRAGMA user_version").fetchone()[0]:  # else another process was quicker
                raise
    return db


def transaction(db: sqlite3.Connection) -> sqlite3.Connection:
    """`with transaction(db):` holds the write lock from the start, so what it reads cannot go stale."""
    db.execute("BEGIN IMMEDIATE")
    return db


def close_caches(ws: Workspace) -> None:
    while ws.caches:
        ws.caches.popitem()[1].close()
    if ws.cache_hold is not None:
        cache_seal.leave(os.path.join(ws.memory, ".cache"), ws.cache_hold)
        ws.cache_hold = None
        _in_use.discard(ws)


@atexit.register
def close_all() -> None:
    """A cache that the interpreter closed would lack its seal."""
    for ws in list(_in_use):
        close_caches(ws)


def discard_caches(ws: Workspace) -> None:
    close_caches(ws)
    for path in reversed(cache_seal.cache_files(ws.own(".cache"))):  # journals first: none may meet a new file
        remove(path)


def _note_damage(ws: Workspace) -> None:
    from scars.workspace.repairs import note

    note(ws, "cache", "the cache in memory/.cache was corrupt or changed from outside, and has been rebuilt")


def drop_damaged(ws: Workspace) -> None:
    discard_caches(ws)
    _note_damage(ws)


def is_damage(error: BaseException) -> bool:
    """A garbled page can also show as a missing column, a broken constraint or a value that does not decode."""
    if isinstance(error, sqlite3.DatabaseError):
        return _code(error) not in (*BUSY, *UNWRITABLE, sqlite3.SQLITE_INTERRUPT)
    return isinstance(error, json.JSONDecodeError | UnicodeDecodeError)


def healed(ws: Workspace, work: Callable[[], T]) -> T:
    """Damage shows only when a query meets it: then drop the caches and do the work again."""
    try:
        return work()
    except (sqlite3.DatabaseError, ValueError) as error:
        if not is_damage(error):
            raise
    drop_damaged(ws)
    return work()


def self_healing(ws: Workspace, build: Callable[[], Callable[[T], T]]) -> Callable[[T], T]:
    """A filter step that is built on the caches, and built anew when they were dropped."""
    step: Callable[[T], T] | None = None
    built_on: dict[str, sqlite3.Connection] = {}

    def run(record: T) -> T:
        nonlocal step, built_on
        if step is None or any(ws.caches.get(name) is not db for name, db in built_on.items()):
            step, built_on = build(), dict(ws.caches)
        return step(record)

    return lambda record: healed(ws, lambda: run(record))
