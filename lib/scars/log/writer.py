"""The one writer of the log. Every event passes the tombstones here, and an id is written once."""

from __future__ import annotations

from scars.base.clock import timestamp
from scars.base.events import stamped
from scars.log import files as log
from scars.log.history import open_history
from scars.workspace.cache import healed
from scars.workspace.locks import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event
    from scars.privacy.tombstones import Forgotten
    from scars.workspace.workspace import Workspace

MAX_REMEMBERED = 500_000


class Writer:
    """`with Writer(ws) as writer`: what `add` wrote is on disk when the block ends."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.paths: set[str] = set()
        self.written: set[str] = set()
        # The files' sizes when the cache and `written` together last covered the whole log.
        self.covered: dict[str, int] | None = None
        self.tombstones: tuple[dict[str, int], Forgotten] | None = None

    def __enter__(self) -> Writer:
        return self

    def __exit__(self, *_: object) -> None:
        log.make_durable(self.paths)

    def add(self, events: list[Event], *, all_new: bool = False) -> list[Event]:
        """Write the stamped events whose ids the log lacks, and return them. `all_new`: every id was just minted."""
        if not events:
            return []
        if not all_new and self.covered is None:
            self._catch_up()  # the long wait, if any, comes before the lock
        with Lock(self.ws, "log"):  # when a hook cannot get it, one O_APPEND write is still whole
            sizes = log.log_sizes(self.ws)
            covered = self.covered == sizes
            fresh = self._unforgotten(events, sizes)
            if not all_new:
                fresh = healed(self.ws, lambda: self._unseen(fresh, covered))
                covered = True
            if len(fresh) < len(events):  # whoever wrote those may have died before syncing them
                self.paths.update(path for path in sizes if log.is_own(self.ws, path))
            self.paths.update(log.write(self.ws, fresh))
            self.ws.caught_up = None
            self.covered = log.log_sizes(self.ws) if covered else None
        return fresh

    def _unforgotten(self, events: list[Event], sizes: dict[str, int]) -> list[Event]:
        sizes = {path: size for path, size in sizes.items() if path.endswith(f"{log.FORGOTTEN}.jsonl")}
        if not sizes:
            return events
        if not self.tombstones or self.tombstones[0] != sizes:
            from scars.log.tombstones import read_tombstones

            self.tombstones = sizes, read_tombstones(sizes)
        return list(filter(None, map(self.tombstones[1].what_remains, events)))

    def _catch_up(self) -> None:
        self.ws.caught_up = None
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


def append_own(ws: Workspace, events: list[Event]) -> list[Event]:
    """For a hook's own events, which hold no captured text: `append` without its checks and its fsync.

    Returns those that were written. One of a forgotten session is not, so a pause that it stands for must not happen.
    """
    now = timestamp(ws.now())
    all_new = not any("id" in event for event in events)
    return Writer(ws).add([stamped(event, now) for event in events], all_new=all_new)
