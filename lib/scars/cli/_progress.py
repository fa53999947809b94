"""Progress bars for long work, at a terminal only."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from scars.index.index import open_index
from scars.index.sweep import FILES_A_STEP
from scars.log.history import open_history

if TYPE_CHECKING:
    import sqlite3

    from scars.workspace.workspace import Workspace

T = TypeVar("T")
LONG = 200  # files or entries; fewer take no time
UNNOTICED_SECONDS = 0.5


def _is_watched() -> bool:
    return sys.stderr.isatty() and sys.stdout.isatty()


def tracked(items: list[T], doing: str, each: int = 1) -> Iterable[T]:
    """`each` is how many files or entries one item stands for."""
    if len(items) * each <= LONG or not _is_watched():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


def indexed(ws: Workspace) -> sqlite3.Connection:
    return open_index(ws, progress=lambda steps: tracked(steps, "Indexing", FILES_A_STEP))


def warm_up(ws: Workspace) -> Workspace:
    """Bring the caches up to date in sight of the user, so that a first run does not seem to hang."""
    if not _is_watched():
        return ws
    from threading import Timer

    from rich.console import Console

    indexed(ws)
    spinner = Console(stderr=True).status("Reading the log")
    timer = Timer(UNNOTICED_SECONDS, spinner.start)
    timer.start()
    try:
        open_history(ws)
    finally:
        timer.cancel()
        timer.join()
        spinner.stop()
    return ws
