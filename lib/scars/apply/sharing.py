"""Copying the events that hold no captured text into the work tree, for a team that ran `init --shared`.

Each batch is a file with a name of its own that is never changed once git tracks it. So no merge has a conflict.
"""

from __future__ import annotations

import os

from more_itertools import map_reduce

from scars.base import files
from scars.base.events import is_shareable
from scars.base.ids import new_id
from scars.log import files as log
from scars.log.writer import Writer
from scars.workspace.git import is_shared, is_unattended, tracked_files
from scars.workspace.workspace import Workspace


def _lines_by_id(paths: list[str]) -> dict[str, bytes]:
    blocks = (block for path in paths for block in log.read_blocks(path, lambda _: None, 0, os.path.getsize(path)))
    return {event["id"]: line + b"\n" for block in blocks for event, line in block if is_shareable(event)}


def _own_files(ws: Workspace, folder: str) -> dict[str, list[str]]:
    """By month."""
    paths = sorted(entry.path for entry in log.files_in(folder) if log.is_own(ws, entry.path))
    shareable = [path for path in paths if not path.endswith(f"{log.PRIVATE}.jsonl")]
    return map_reduce(shareable, lambda path: os.path.basename(path)[:7])


def _size(paths: list[str]) -> int:
    return sum(map(os.path.getsize, paths))


def refresh(ws: Workspace) -> list[str]:
    if not ws.state or not ws.known_writer:
        return []
    _take_in_old_files(ws)
    if is_shared(ws) and not is_unattended(ws):  # a new file would leave the tree dirty after a hook or a job
        _copy_out(ws)
    return []


def _take_in_old_files(ws: Workspace) -> None:
    """Version 0.1 wrote straight into the work tree. What it left on other branches turns up after the migration."""
    for entry in log.files_in(log.shared_folder(ws)):
        if entry.name[8:] != f"{ws.known_writer}.jsonl":
            continue
        original = os.path.join(ws.log_folder, entry.name)
        if os.path.exists(original) and _begins_with(original, entry.path):
            continue
        with Writer(ws) as writer:
            for block in log.read_blocks(entry.path, lambda _: None, 0, entry.stat().st_size):
                writer.add([event for event, _ in block if is_shareable(event)])


def _begins_with(path: str, start: str) -> bool:
    with open(path, "rb") as whole, open(start, "rb") as beginning:
        return whole.read(os.path.getsize(start)) == beginning.read()


def _copy_out(ws: Workspace) -> None:
    folder = log.shared_folder(ws)
    copies = _own_files(ws, folder)
    tracked = tracked_files(ws, folder)
    for month, originals in _own_files(ws, ws.log_folder).items():
        if _size(originals) == _size(copies.get(month, [])):
            continue
        fixed = [path for path in copies.get(month, []) if ws.relative(path) in tracked]
        loose = [path for path in copies.get(month, []) if path not in fixed]
        shared = _lines_by_id(fixed)
        lines = {name: line for name, line in _lines_by_id(originals).items() if name not in shared}
        if lines == _lines_by_id(loose):
            continue
        if lines:
            files.overwrite(os.path.join(folder, f"{month}.{ws.writer}.{new_id()}.jsonl"), lines.values())
        for path in loose:
            files.remove(path)
