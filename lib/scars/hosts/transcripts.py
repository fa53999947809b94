"""Hosts' transcripts as actions. No cursor is kept: events derived from an action count once, so rereading is free."""

from __future__ import annotations

import os
import sqlite3
from itertools import islice

from scars import hosts as registry
from scars.base import ScarsError
from scars.hosts.turns import last_turns
from scars.workspace.finding import find_root
from scars.workspace.folders import teaches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.records import Action, Call
    from scars.hosts.interfaces import Head, Store

SLACK = 60  # seconds by which a row's time may precede its arrival on disk
PREVIOUS_TURNS = 20
PREVIOUS_FILES = 50
RECENT_WINDOWS = 4  # a hook looks this often for its turns, each time four times as far back


def _started_in(root: str) -> Callable[[Head], bool]:
    belongs = teaches(root)

    def started_there(head: Head) -> bool:
        folder = head.get("cwd", "")
        return os.path.isabs(folder) and belongs(folder)

    return started_there


def _actions_in(store: Store, path: str, wanted: Callable[[Head], bool], since: float | None) -> Iterator[Action]:
    since = since - SLACK if since else 0
    for head in filter(wanted, store.heads(path, since)):
        yield from store.read(path, head, since)


def workspace_actions(
    root: str,
    hosts: Iterable[str] | None = None,
    changed_since: float | None = None,
    on_problem: Callable[[str], None] = lambda problem: None,
    progress: Callable[[list[tuple[Store, str]]], Iterable[tuple[Store, str]]] = iter,
) -> Iterator[Action]:
    """Session by session, all that started in the workspace. `changed_since` may let earlier actions through."""
    wanted = _started_in(os.path.realpath(root))
    files = [(store, path) for store in map(registry.store_of, hosts or registry.AGENTS) for path in store.paths()]
    for store, path in progress(files):
        try:
            yield from _actions_in(store, path, wanted, changed_since)
        except FileNotFoundError:
            continue  # hosts delete and archive old sessions
        except (OSError, sqlite3.Error) as error:
            on_problem(f"{path}: {error}")


def _host_of(path: str) -> str:
    for host in registry.AGENTS:
        try:
            if registry.store_of(host).heads(path):
                return host
        except sqlite3.DatabaseError:
            continue  # no database, or another host's
    raise ScarsError(
        f"{path} holds no session of {', '.join(registry.AGENTS)}; name a transcript that one of them wrote"
    )


def file_actions(path: str, host: str | None = None, changed_since: float | None = None) -> Iterator[Action]:
    """The actions of one transcript, wherever its session started."""
    try:
        if not os.path.getsize(path):
            return
        writer = _host_of(path)
        if host and host != writer:
            raise ScarsError(f"{path} was written by {writer}, not {host}; leave --provider out")
        yield from _actions_in(registry.store_of(writer), path, bool, changed_since)
    except (OSError, sqlite3.Error) as error:
        raise ScarsError(f"{path} cannot be read: {error}") from None


def _last_turns(store: Store, path: str, head: Head, turns: int) -> list[Action]:
    found: list[Action] = []
    for found in islice(store.endings(path, head), RECENT_WINDOWS):
        if last := last_turns(found, turns):
            return last
    return found


def _calling_heads(store: Store, path: str, call: Call) -> list[Head]:
    """The calling session, as far as this file holds it. The payload knows its name and folder best."""
    heads = store.heads(path, session=call["session"]) if os.path.isfile(path) else []
    for head in heads:
        head["session"] = call["session"] or head["session"]
        head["cwd"] = head.get("cwd") or call["cwd"]
    return heads


def _is_at_home(head: Head, call: Call) -> bool:
    if head["cwd"] == call["cwd"]:
        return True
    root = find_root(call["cwd"] or ".")
    return bool(root and _started_in(root)(head))


def recent_actions(host: str, call: Call, turns: int = 2) -> list[Action]:
    """The last turns of the calling session, unless it started in another workspace."""
    if host not in registry.AGENTS:
        return []
    store = registry.store_of(host)
    for path in store.paths_of(call):
        for head in _calling_heads(store, path, call):
            if head.get("agent", "") != call["agent"]:
                continue
            return _last_turns(store, path, head, turns) if _is_at_home(head, call) else []
    return []


def previous_actions(host: str, call: Call, root: str) -> list[Action]:
    """The last turns of the workspace's latest other session, whose end a host may never have told us."""
    if host not in registry.AGENTS:
        return []
    store = registry.store_of(host)
    wanted = _started_in(os.path.realpath(root))
    for path in sorted(store.paths(), key=os.path.getmtime, reverse=True)[:PREVIOUS_FILES]:
        for head in reversed(store.heads(path)):
            if wanted(head) and head["session"] != call["session"] and "agent" not in head:
                return _last_turns(store, path, head, PREVIOUS_TURNS)
    return []


def earlier_actions(host: str, call: Call) -> Iterator[Action]:
    """What the calling session and its subagents did before this call, newest first. It reads only as far as asked."""
    if host not in registry.AGENTS:
        return
    store = registry.store_of(host)
    own = {_identity(action) for action in call["actions"]}
    paths = [path for path in store.paths_of(call) if os.path.isfile(path)]
    streams = [(os.path.getmtime(path), _newest_first(store, path, call)) for path in paths]
    newest_first = streams[0][1] if len(streams) == 1 else _merged(streams)
    for action in newest_first:
        has_ended = "ok" in action or "denied" in action
        if has_ended or _identity(action) not in own:
            yield action


def _identity(action: Action) -> tuple[str, str, str]:
    """Some hosts give a call no id."""
    return action["action"], action["text"], action.get("target", "")


def _newest_first(store: Store, path: str, call: Call) -> Iterator[Action]:
    seen = {action["id"] for action in call["actions"]}
    for head in _calling_heads(store, path, call):
        for actions in store.endings(path, head):
            fresh = [action for action in actions if action["id"] not in seen]
            seen.update(action["id"] for action in fresh)
            yield from reversed(fresh)


def _merged(streams: list[tuple[float, Iterator[Action]]]) -> Iterator[Action]:
    """Each stream comes with the time of its file's last change, and is not opened before the others are back there."""
    from heapq import merge
    from itertools import chain

    from scars.base.clock import timestamp

    marked = []
    for changed, stream in streams:
        mark: Action = {"ts": timestamp(changed + SLACK)}
        marked.append(chain([mark], stream))
    newest_first = merge(*marked, key=lambda action: (action.get("ts") or "").removesuffix("Z"), reverse=True)
    return (action for action in newest_first if "action" in action)
