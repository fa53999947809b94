"""Sessions that a host keeps as a JSONL file each."""

from __future__ import annotations

import os
from itertools import filterfalse

from scars.hosts.fields import parsed
from scars.hosts.turns import in_turns, starts_turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import BinaryIO

    from scars.base.records import Action, Call, Record
    from scars.hosts.interfaces import Head

FIRST_WINDOW = 64 << 10
SMALL_FILE = 1 << 20  # beyond this, orjson is worth its import


def open_rows(path: str) -> BinaryIO:
    if not path.endswith(".zst"):
        return open(path, "rb", buffering=1 << 18)
    import io

    import zstandard

    return io.BufferedReader(zstandard.open(path, "rb"))


def parse_many(lines: Iterable[bytes]) -> Iterator[Record]:
    import orjson

    for line in lines:
        try:
            row = orjson.loads(line)
        except ValueError:
            row = parsed(line)  # it mends half an emoji and a byte-order mark; a torn line comes back empty
        if type(row) is dict:
            yield row


class JsonlStore:
    """A host gives its own `paths`, `head` and `actions`. `is_bookkeeping` spots rows that need not be parsed."""

    def __init__(
        self,
        paths: Callable[[str], list[str]],
        head: Callable[[str], Head | None],
        actions: Callable[[Iterable[Record], Head], Iterator[Action]],
        is_bookkeeping: Callable[[bytes], object] = bytes.isspace,
    ) -> None:
        self._paths = paths
        self._head = head
        self._actions = actions
        self._is_bookkeeping = is_bookkeeping

    def paths(self, session: str = "*") -> list[str]:
        is_safe = session == "*" or session.replace("-", "").replace("_", "").isalnum()
        return self._paths(session) if is_safe else []

    def paths_of(self, call: Call) -> list[str]:
        if call["transcript"] and not call["agent"]:
            return [call["transcript"]]
        return self.paths(call["session"])

    def heads(self, path: str, since: float = 0, session: str | None = None) -> list[Head]:
        head = self._head(path) if os.path.getmtime(path) >= since else None
        return [head] if head else []

    def actions(self, rows: Iterable[Record], head: Head) -> Iterator[Action]:
        return in_turns(self._actions(rows, head))

    def read(self, path: str, head: Head, since: float = 0) -> Iterator[Action]:
        return self._read_from(path, head, self._offset_before(path, head, since) if since else 0)

    def endings(self, path: str, head: Head) -> Iterator[list[Action]]:
        size = os.path.getsize(path)
        window = FIRST_WINDOW
        while window < size:
            yield list(self._read_from(path, head, size - window, is_small=window <= SMALL_FILE))
            window *= 4
        yield list(self._read_from(path, head, 0, is_small=size <= SMALL_FILE))

    def _read_from(self, path: str, head: Head, offset: int, is_small: bool = False) -> Iterator[Action]:
        with open_rows(path) as file:
            if offset:
                file.seek(offset - 1)
                file.readline()
            lines = filterfalse(self._is_bookkeeping, file)
            yield from self.actions(map(parsed, lines) if is_small else parse_many(lines), head)

    def _offset_before(self, path: str, head: Head, moment: float) -> int:
        """Where to start so as to see all that came after `moment`, with the turn before it."""
        from scars.base.clock import epoch

        size, window = os.path.getsize(path), SMALL_FILE
        while window < size and not path.endswith(".zst"):
            turns = 0
            for action in self._read_from(path, head, size - window):
                if action.get("ts") and epoch(action["ts"]) >= moment:
                    break
                turns += starts_turn(action)
            if turns >= 2:
                return size - window
            window *= 2
        return 0
