"""Transcript readers: where each host keeps its sessions, and how their rows become actions.

A reader describes a session by its head: the fields that all of its actions share (`session`, `host`, `cwd` where it
started, and maybe `agent` and `automated`). A fork begins with a copy of another session, which must not count twice:
`inherited` in its head says where the copy ends.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Protocol

    from scars.base.records import Action, Record

    class Reader(Protocol):
        is_bookkeeping: Callable[[bytes], object]  # a row that need not be parsed; only a matter of speed

        def paths(self, session: str = "*") -> list[str]: ...

        def head(self, path: str) -> Record: ...

        def actions(self, rows: Iterable[Record], head: Record) -> Iterator[Action]: ...


JSONL_HOSTS = ("claude", "codex", "kimi", "agy")


def load(name: str) -> Reader:
    __import__(f"scars.hosts.{name}.transcript")
    return sys.modules[f"scars.hosts.{name}.transcript"]


def find(folder: str, *patterns: str) -> list[str]:
    from glob import glob

    return [os.path.join(folder, name) for pattern in patterns for name in sorted(glob(pattern, root_dir=folder))]


def drain(waiting: dict[str, Action]) -> list[Action]:
    """The calls that never got a result."""
    left = list(waiting.values())
    waiting.clear()
    return left
