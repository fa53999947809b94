"""Hosts' transcripts as actions. No cursor is kept: events derived from an action count once, so rereading is free."""

from __future__ import annotations

import os
import sqlite3
from functools import cache

from scars.base.errors import ScarsError
from scars.base.places import is_inside
from scars.hosts import readers
from scars.hosts.readers import JSONL_HOSTS, jsonl
from scars.workspace.workspace import find_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.records import Action, Call, Record

HOSTS = (*JSONL_HOSTS, "openclaw")
SLACK = 60  # seconds by which a row's time may precede its arrival on disk
PREVIOUS_TURNS = 20
PREVIOUS_FILES = 50


def _started_in(root: str | None) -> Callable[[Record], bool]:
    @cache
    def belongs(folder: str) -> bool:
        # A workspace named by --root or --config need not be marked; one that is marked inside it is another.
        found, folder = find_root(folder), os.path.realpath(folder)
        if found == root or root is None:
            return found == root
        return is_inside(folder, root) and not (found and is_inside(found, root))

    return lambda head: isinstance(cwd := head.get("cwd"), str) and os.path.isabs(cwd) and belongs(cwd)


def _database_actions(path: str, wanted: Callable[[Record], bool], since: float) -> Iterator[Action]:
    from scars.hosts.openclaw import transcript as openclaw

    db = openclaw.connect(path)
    try:
        for head in filter(wanted, openclaw.heads(db, since)):
            yield from openclaw.read(db, head, since)
    finally:
        db.close()


def _session_actions(host: str, path: str, wanted: Callable[[Record], bool], since: float) -> Iterable[Action]:
    if host == "openclaw":
        return _database_actions(path, wanted, since)
    reader = readers.load(host)
    if os.path.getmtime(path) < since or not wanted(head := reader.head(path)):
        return ()
    return jsonl.read(reader, path, head, jsonl.offset_before(reader, path, head, since) if since else 0)


def _paths(host: str) -> list[str]:
    from scars.hosts.openclaw import transcript as openclaw

    return openclaw.paths() if host == "openclaw" else readers.load(host).paths()


def workspace_actions(
    root: str,
    hosts: Iterable[str] | None = None,
    changed_since: float | None = None,
    on_problem: Callable[[str], None] = lambda problem: None,
) -> Iterator[Action]:
    """Session by session, all that started in the workspace. `changed_since` may let earlier actions through."""
    wanted, since = _started_in(os.path.realpath(root)), changed_since - SLACK if changed_since else 0
    for host in hosts or HOSTS:
        for path in _paths(host):
            try:
                yield from _session_actions(host, path, wanted, since)
            except FileNotFoundError:
                continue  # hosts delete and archive old sessions
            except (OSError, sqlite3.Error) as error:
                on_problem(f"{path}: {error}")


def _host_of(path: str) -> str:
    with open(path, "rb") as file:
        if file.read(15) == b"SQLite format 3":
            return "openclaw"
    for host in ("codex", "kimi", "agy", "claude"):  # Claude Code's has no telling first row
        if readers.load(host).head(path):
            return host
    raise ScarsError(f"{path} holds no session of {', '.join(HOSTS)}; name a transcript that one of them wrote")


def file_actions(path: str, host: str | None = None, changed_since: float | None = None) -> Iterator[Action]:
    """The actions of one transcript, wherever its session started."""
    try:
        if os.path.getsize(path):
            if (found := _host_of(path)) != (host or found):
                raise ScarsError(f"{path} was written by {found}, not {host}; leave --provider out")
            yield from _session_actions(found, path, bool, changed_since - SLACK if changed_since else 0)
    except (OSError, sqlite3.Error) as error:
        raise ScarsError(f"{path} cannot be read: {error}") from None


def recent_actions(host: str, call: Call, turns: int = 2) -> list[Action]:
    """The last turns of the calling session, unless it started in another workspace."""
    if host == "openclaw":
        from scars.hosts.openclaw import transcript as openclaw

        return openclaw.recent(call["session"], turns)
    if host not in JSONL_HOSTS:
        return []
    reader = readers.load(host)
    path = call["transcript"] or _session_file(host, call["session"])
    if not path or not os.path.isfile(path) or not (head := reader.head(path)):
        return []
    head["cwd"] = head.get("cwd") or call["cwd"]
    if head["cwd"] != call["cwd"] and not _started_in(find_root(call["cwd"] or "."))(head):
        return []
    return jsonl.recent(reader, path, head | {"session": call["session"] or head["session"]}, turns)


def earlier_actions(host: str, call: Call) -> Iterator[Action]:
    """What the calling session did before this call, newest first. The transcript is read only as far as asked."""
    own = {action["id"] for action in call["actions"]}
    if host == "openclaw":
        found: Iterable[Action] = reversed(recent_actions(host, call, PREVIOUS_TURNS))
    elif host in JSONL_HOSTS and (path := call["transcript"] or _session_file(host, call["session"])):
        reader = readers.load(host)
        head = {"session": call["session"], "host": host, "cwd": call["cwd"]}
        found = jsonl.newest_first(reader, path, head) if os.path.isfile(path) else ()
    else:
        found = ()
    yield from (action for action in found if action["id"] not in own)


def _session_file(host: str, session: str) -> str | None:
    is_name = session.replace("-", "").replace("_", "").isalnum()
    found = readers.load(host).paths(session) if is_name else []
    return next((path for path in found if "agent" not in readers.load(host).head(path)), None)


def previous_actions(host: str, call: Call, root: str) -> list[Action]:
    """The last turns of the workspace's latest other session, whose end a host may never have told us."""
    if host not in JSONL_HOSTS:
        return []
    reader, wanted = readers.load(host), _started_in(os.path.realpath(root))
    for path in sorted(reader.paths(), key=os.path.getmtime, reverse=True)[:PREVIOUS_FILES]:
        head = reader.head(path)
        if wanted(head) and head["session"] != call["session"] and "agent" not in head:
            return jsonl.recent(reader, path, head, PREVIOUS_TURNS)
    return []
