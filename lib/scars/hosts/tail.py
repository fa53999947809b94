"""A quick look at either end of a JSONL transcript, lean enough for a tool hook."""

from __future__ import annotations

import os

from scars.hosts.fields import parsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Record

WINDOW = 1 << 20


def find(folder: str, *patterns: str) -> list[str]:
    from glob import glob

    return [os.path.join(folder, name) for pattern in patterns for name in sorted(glob(pattern, root_dir=folder))]


def first_row(path: str | None) -> Record:
    try:
        with open(path or "", "rb") as file:
            return parsed(file.readline(WINDOW))
    except OSError:
        return {}


def last_rows(path: str | None, needle: str, window: int = WINDOW) -> Iterator[Record]:
    """The rows near the end that hold `needle`, newest first."""
    try:
        with open(path or "", "rb") as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - window))
            data = file.read(window)
    except OSError:
        return
    wanted = needle.encode(errors="replace")
    end = len(data)
    while wanted and (found := data.rfind(wanted, 0, end)) >= 0:
        end = data.rfind(b"\n", 0, found) + 1
        stop = data.find(b"\n", found)
        yield parsed(data[end : stop if stop >= 0 else None])
