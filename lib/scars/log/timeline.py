"""The whole log as one stream: every writer's files merged by time, in constant memory."""

from __future__ import annotations

import os
import time
from itertools import groupby

from scars.log.files import log_sizes, read_blocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.log.files import Entry, Warn
    from scars.workspace.workspace import Workspace

FOLLOW_SECONDS = 0.2


def read_log(
    ws: Workspace, warn: Warn, months: tuple[str, str] = ("", "~"), sizes: dict[str, int] | None = None
) -> Iterator[list[Entry]]:
    """The events of a range of months, as far as the files reach now: a pipeline never reads what it appends."""
    if sizes is None:
        sizes = log_sizes(ws)
    for month, paths in groupby(sizes, key=lambda path: os.path.basename(path)[:7]):
        if months[0] <= month <= months[1] or not month[:4].isdigit():
            yield from _merged([read_blocks(path, warn, 0, sizes[path]) for path in paths])


def _when(entry: Entry) -> str:
    """Without the Z, whole seconds sort before fractions."""
    ts: str = entry[0]["ts"]
    return ts[:-1]


def _merged(files: list[Iterator[list[Entry]]]) -> Iterator[list[Entry]]:
    """Merge by blocks, which leaves the sorting to C: release all that is no later than the earliest block's end."""
    held = {file: next(file, []) for file in files}
    while True:
        held = {file: block for file, block in held.items() if block}
        if len(held) < 2:
            break
        horizon = min(_when(block[-1]) for block in held.values())
        ready: list[Entry] = []
        for file, block in held.items():
            cut = _first_after(block, horizon)
            ready += block[:cut]
            held[file] = block[cut:] or next(file, [])
        yield sorted(ready, key=_when)
    for file, block in held.items():
        yield block
        yield from file


def _first_after(block: list[Entry], horizon: str) -> int:
    if _when(block[-1]) <= horizon:
        return len(block)
    return next(index for index, entry in enumerate(block) if _when(entry) > horizon)


def follow(ws: Workspace, warn: Warn) -> Iterator[list[Entry]]:
    """The log so far, then each event as it is appended. An empty block marks a pause."""
    sizes = log_sizes(ws)
    yield from read_log(ws, warn, sizes=sizes)
    while True:
        yield []
        time.sleep(FOLLOW_SECONDS)
        for path, size in log_sizes(ws).items():
            start = sizes.get(path, 0)
            if size != start:
                sizes[path] = size
                yield from read_blocks(path, warn, start if start < size else 0, size)
