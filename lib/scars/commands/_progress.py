"""Progress bars for long work, at a terminal only."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from scars.store.index import FILES_A_STEP, open_index

if TYPE_CHECKING:
    import sqlite3

    from scars.store.workspace import Workspace

T = TypeVar("T")
LONG = 200  # files or entries; fewer take no time


def tracked(items: list[T], doing: str, each: int = 1) -> Iterable[T]:
    """`each` is how many files or entries one item stands for."""
    if len(items) * each <= LONG or not (sys.stderr.isatty() and sys.stdout.isatty()):
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


def indexed(ws: Workspace) -> sqlite3.Connection:
    return open_index(ws, progress=lambda steps: tracked(steps, "Indexing", FILES_A_STEP))
