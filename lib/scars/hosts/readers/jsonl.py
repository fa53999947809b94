"""Rows of a JSONL transcript, from its start, from a moment or from its last turns."""

from __future__ import annotations

import json
import os
from itertools import filterfalse

from scars.hosts.tail import lenient_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, BinaryIO

    from scars.base.records import Action, Record
    from scars.hosts.readers import Reader

FIRST_WINDOW = 64 << 10
LAST_WINDOW = 4 << 20
SMALL_FILE = 1 << 20


def open_rows(path: str) -> BinaryIO:
    if not path.endswith(".zst"):
        return open(path, "rb", buffering=1 << 18)
    import io

    import zstandard

    return io.BufferedReader(zstandard.open(path, "rb"))


def parse(lines: Iterable[bytes], loads: Callable[[bytes], Any]) -> Iterator[Record]:
    for line in lines:
        try:
            row = loads(line)
        except ValueError:
            # JavaScript cuts text inside an emoji, which orjson refuses. A torn line comes back empty.
            row = json.loads(json.dumps(lenient_row(line), ensure_ascii=False).encode(errors="replace"))
        if type(row) is dict:
            yield row


def read(reader: Reader, path: str, head: Record, offset: int = 0) -> Iterator[Action]:
    import orjson

    with open_rows(path) as file:
        if offset:
            file.seek(offset - 1)
            file.readline()
        yield from reader.actions(parse(filterfalse(reader.is_bookkeeping, file), orjson.loads), head)


def last_turns(actions: list[Action], turns: int) -> list[Action] | None:
    starts = [place for place, action in enumerate(actions) if action["action"] == "prompt"]
    return actions[starts[-turns] :] if len(starts) >= turns else None


def recent(reader: Reader, path: str, head: Record, turns: int) -> list[Action]:
    window = FIRST_WINDOW
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        while True:
            file.seek(max(0, size - window))
            lines = filterfalse(reader.is_bookkeeping, file.read(window).split(b"\n"))
            actions = list(reader.actions(map(lenient_row, lines), head))
            if (found := last_turns(actions, turns)) or window >= min(size, LAST_WINDOW):
                return found or actions
            window *= 4


def newest_first(reader: Reader, path: str, head: Record) -> Iterator[Action]:
    """Reads ever larger pieces of the file's end, each only once the actions of the last are used up."""
    seen: set[str] = set()
    window = FIRST_WINDOW
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        while True:
            file.seek(max(0, size - window))
            lines = filterfalse(reader.is_bookkeeping, file.read(min(size, window)).split(b"\n"))
            fresh = [action for action in reader.actions(map(lenient_row, lines), head) if action["id"] not in seen]
            seen.update(action["id"] for action in fresh)
            yield from reversed(fresh)
            if window >= size:
                return
            window *= 4


def offset_before(reader: Reader, path: str, head: Record, moment: float) -> int:
    """Where to start so as to see all that came after `moment`, with the turn before it."""
    from scars.base.clock import epoch

    size, window = os.path.getsize(path), SMALL_FILE
    while window < size and not path.endswith(".zst"):
        prompts = 0
        for action in read(reader, path, head, size - window):
            if action.get("ts") and epoch(action["ts"]) >= moment:
                break
            prompts += action["action"] == "prompt"
        if prompts >= 2:
            return size - window
        window *= 2
    return 0
