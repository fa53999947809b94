"""A copy of the archive in git's directory. The archive holds people's own notes, which the log cannot bring back."""

from __future__ import annotations

import os

from scars.base import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

ARCHIVE = "archive"


def _has_copy(ws: Workspace) -> bool:
    """The worktrees of a bare repository have an archive each, and would overwrite one another's copy."""
    return ws.repository is not None and not ws.repository.linked and ws.trusted


def _notes(folder: str) -> set[str]:
    if os.path.islink(folder):
        return set()
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {os.path.relpath(path, folder) for path in paths if path.endswith(".md") and not os.path.islink(path)}


def _version(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns


def _copy(source: str, target: str) -> None:
    _, modified = _version(source)
    with open(source, "rb") as file:
        files.overwrite(target, file)
    os.utime(target, ns=(modified, modified))


def refresh(ws: Workspace) -> list[str]:
    """The copy follows the archive, so what was restored, deleted or forgotten there leaves it too."""
    if not _has_copy(ws):
        return []
    archive = os.path.join(ws.memory, ARCHIVE)
    copy = os.path.join(ws.local, ARCHIVE)
    archived, copied = _notes(archive), _notes(copy)
    for name in copied - archived:
        files.remove(os.path.join(copy, name))
    for name in archived:
        source, target = os.path.join(archive, name), os.path.join(copy, name)
        if name not in copied or _version(source) != _version(target):
            _copy(source, target)
    return []


def copied_notes(ws: Workspace) -> set[str]:
    """Relative to the memory folder."""
    if not _has_copy(ws):
        return set()
    return {f"{ARCHIVE}/{name}" for name in _notes(os.path.join(ws.local, ARCHIVE))}


def put_back(ws: Workspace, names: set[str]) -> None:
    for name in names:
        if not os.path.lexists(ws.in_memory(name)):
            _copy(os.path.join(ws.local, name), ws.in_memory(name))
