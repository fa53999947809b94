"""The one way into the log: validate, redact, skip known ids, write, sync."""

from __future__ import annotations

import os
from functools import lru_cache

from scars.base.clock import epoch, timestamp
from scars.base.errors import ScarsError
from scars.base.events import ENVELOPE, FORMAT_VERSION, TEXT_FREE_FIELDS, stamped
from scars.log import files as log
from scars.log.history import open_history
from scars.log.schemas import is_ours, validate
from scars.log.soundness import flaw, holds_nul
from scars.privacy.redact import redact
from scars.workspace.cache import healed
from scars.workspace.locks import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from scars.base.records import Event
    from scars.privacy.tombstones import Forgotten
    from scars.workspace.workspace import Workspace

MAX_DEPTH = 32
MAX_REMEMBERED = 500_000


def prepare(event: Event, now: str) -> Event:
    """The event as it will be stored, or ScarsError."""
    event = stamped(event, now)
    if type(event["v"]) is int and event["v"] > FORMAT_VERSION:
        raise ScarsError(f"this event has format version {event['v']}; upgrade scars to append it")
    if isinstance(event["ts"], str):
        event["ts"] = _canonical(event["ts"])
    validate(event)
    if holds_nul(event) or not "1" < event["ts"] < "9999":
        raise ScarsError(flaw(event))
    # In a type of the user's own, `key` or `status` may hold anything.
    if texts := event.keys() - (TEXT_FREE_FIELDS if is_ours(event["type"]) else ENVELOPE):
        event |= {name: _redacted(name, event[name], 0) for name in texts if event["type"] != "memory.forgotten"}
    return event


@lru_cache(1024)
def _canonical(ts: str) -> str:
    return timestamp(epoch(ts))


def _redacted(name: str, value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise ScarsError(f"nested deeper than the limit of {MAX_DEPTH} levels")
    if isinstance(value, str):
        # Seen as an assignment, since a field's name may be the only sign that it holds a secret.
        label = f"{name}="
        labelled = redact(label + value) if "\n" not in value and len(value) < 200 else ""
        return redact(labelled[len(label) :] if labelled.startswith(label) else value)
    if isinstance(value, list):
        return [_redacted(name, item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {redact(key): _redacted(key, item, depth + 1) for key, item in value.items()}
    return value


class Appender:
    """`with Appender(ws) as appender`: what `add` wrote is on disk when the block ends."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.paths: set[str] = set()
        self.written: set[str] = set()
        # The files' sizes when the cache and `written` together last covered the whole log.
        self.covered: dict[str, int] | None = None
        self.tombstones: tuple[dict[str, int], Forgotten] | None = None

    def __enter__(self) -> Appender:
        return self

    def __exit__(self, *_: object) -> None:
        log.make_durable(self.paths)

    def add(self, events: list[Event], *, all_new: bool = False) -> list[Event]:
        """Write the prepared events whose ids the log lacks. `all_new` says that `prepare` minted every id."""
        if not events:
            return []
        if not all_new and self.covered is None:
            self._catch_up()  # the long wait, if any, comes before the lock
        with Lock(self.ws, "log"):
            sizes = log.log_sizes(self.ws)
            covered, events, given = self.covered == sizes, self._unforgotten(events, sizes), len(events)
            if not all_new:
                events = healed(self.ws, lambda: self._unseen(events, covered))
                covered = True
            if len(events) < given:  # whoever wrote those may have died before syncing them
                own = (name for name in sizes if log.is_own(self.ws, name))
                self.paths |= {os.path.join(log.log_folder(self.ws), name) for name in own}
            self.paths.update(log.write(self.ws, events))
            self.covered = log.log_sizes(self.ws) if covered else None
        return events

    def _unforgotten(self, events: list[Event], sizes: dict[str, int]) -> list[Event]:
        if not (sizes := {name: size for name, size in sizes.items() if log.FORGOTTEN in name}):
            return events
        if not self.tombstones or self.tombstones[0] != sizes:
            from scars.log.tombstones import read_tombstones

            self.tombstones = sizes, read_tombstones(self.ws, sizes)
        return list(filter(None, map(self.tombstones[1].what_remains, events)))

    def _catch_up(self) -> None:
        self.history = open_history(self.ws)
        self.written.clear()

    def _unseen(self, events: list[Event], covered: bool) -> list[Event]:
        if not covered or "log" not in self.ws.caches or len(self.written) > MAX_REMEMBERED:
            self._catch_up()
        known = self.history.known(event["id"] for event in events)
        fresh = []
        for event in events:
            if event["id"] not in known and event["id"] not in self.written:
                self.written.add(event["id"])
                fresh.append(event)
        return fresh


def append(ws: Workspace, events: Iterable[Event]) -> list[Event]:
    """Append durably, and return the events that were new, as stored."""
    now = timestamp(ws.now())
    given = list(events)
    with Appender(ws) as appender:
        return appender.add([prepare(event, now) for event in given], all_new=not any("id" in e for e in given))
