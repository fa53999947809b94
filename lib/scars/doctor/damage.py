"""A full check of the log and the caches, for `doctor`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from scars.base import jsonl
from scars.base.events import is_readable
from scars.index.index import open_index
from scars.log import files as log
from scars.log.flaws import flaw
from scars.log.history import open_history
from scars.workspace import repairs
from scars.workspace.cache import drop_damaged
from scars.workspace.workspace import Workspace

NAMED_A_FILE = 3
REMEDIES = {
    "log": "The other events count. Mend or delete the line to stop this message.",
    "version": "Upgrade scars. The other events count.",
    "cache": "Nothing is lost. If it recurs, keep that folder out of backup and sync tools, and check the disk.",
    "replaced": "The counts follow the file as it is now. Merge or restore its other version to get those events back.",
}


class Damage(NamedTuple):
    kind: str
    problem: str
    remedy: str
    healed: bool  # then it is news, not a fault


def find_damage(ws: Workspace) -> list[Damage]:
    _check_caches(ws)
    found = [Damage(kind, what, REMEDIES[kind], healed=True) for kind, what in repairs.recent(ws) if kind in REMEDIES]
    for path in log.log_files(ws):
        found += [Damage(kind, what, REMEDIES[kind], healed=False) for kind, what in _log_damage(ws, path)]
    return found


def _check_caches(ws: Workspace) -> None:
    """A cache so broken that the check itself fails is healed by `examine`."""
    verdicts = [db.execute("PRAGMA integrity_check(1)").fetchone() for db in (open_history(ws).db, open_index(ws))]
    if verdicts != [("ok",), ("ok",)]:
        drop_damaged(ws)


def _log_damage(ws: Workspace, path: str) -> Iterator[tuple[str, str]]:
    name = ws.relative(path)
    counts = {"log": 0, "version": 0}
    try:
        for kind, number, problem in _bad_lines(path):
            counts[kind] += 1
            if counts[kind] <= NAMED_A_FILE:
                yield kind, f"{name}, line {number}: {problem}"
    except OSError as error:
        yield "log", f"{name} cannot be read: {error.strerror}"
    for kind, count in counts.items():
        if count > NAMED_A_FILE:
            yield kind, f"{name}: {count - NAMED_A_FILE} more such lines"


def _bad_lines(path: str) -> Iterator[tuple[str, int, str]]:
    first = 1
    bad: list[tuple[str, int, str]] = []
    with open(path, "rb") as file:
        for lines in jsonl.blocks(file.read):
            records = jsonl.decode(lines, first, lambda at, why: bad.append(("log", at, f"torn or garbled: {why}")))
            for number, event in enumerate(records, first):
                if event is None:
                    continue
                if not is_readable(event):
                    bad.append(("version", number, f"an event from a newer version (format {str(event['v'])[:20]})"))
                elif problem := flaw(event):
                    bad.append(("log", number, f"not a valid event: {problem}"))
            yield from bad
            bad.clear()
            first += len(lines)
