"""Which Markdown files belong to the memory, and which of them changed."""

from __future__ import annotations

import os
import stat
from operator import attrgetter

from scars.base.places import NOT_LESSONS, data_home, expand, is_in_git, is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.workspace.workspace import Workspace

    Version = tuple[int, int, int]  # a file's size and times
    Listing = tuple[dict[str, Version], list[str]]  # the files by name; the subfolders

SINGLE_FILES = ""  # stands for the folder of the files that are named one by one
SKIPPED_FOLDERS = ("node_modules", "__pycache__")
RAW_CAPTURES = ("errors", "feature-requests")

_version = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")
FILES_A_STEP = 100


def personal_lessons() -> str:
    return os.path.join(data_home(), "memory", "lessons")


def configured_paths(ws: Workspace) -> list[str]:
    """What the settings add to the `files` source."""
    backend = ws.settings["backend"]
    named: list[str | list[str]] = [backend["files"]["path"], backend["files"]["paths"]]
    if backend["kind"] == "files":
        named.append(backend["path"])
    paths = [path for value in named for path in (value if isinstance(value, list) else [value]) if path]
    return [os.path.realpath(expand(path)) for path in paths]


def roots(ws: Workspace) -> list[str]:
    """Lessons come first, so that a hook with a cold cache has them soonest."""
    return [os.path.join(ws.memory, "lessons"), personal_lessons(), SINGLE_FILES, ws.memory, *configured_paths(ws)]


def may_follow(ws: Workspace, path: str) -> bool:
    """A symlink in the workspace may lead only to its Markdown. One in the user's own folders is their choice."""
    if ws.bare or not is_inside(path, ws.root) or (real := os.path.realpath(path)) == path:
        return True
    fits = real.lower().endswith(".md") or os.path.isdir(real)
    return fits and is_inside(real, ws.root) and not is_in_git(ws.relative(real))


def version_text(version: Version | None) -> str | None:
    return str(version) if version else None


def checksum(versions: Iterable[Iterable[int]]) -> int:
    """Changes when any of the files does, whatever their order."""
    return sum(map(sum, versions)) % (1 << 63)


def checksum_of(folder: str, names: list[bytes]) -> int | None:
    """The `checksum` of files whose names are known, in half the time that listing them takes."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        return checksum([[(s := os.stat(n, dir_fd=descriptor)).st_size + s.st_mtime_ns + s.st_ctime_ns for n in names]])
    except OSError:  # just deleted
        return None
    finally:
        os.close(descriptor)


def list_folder(ws: Workspace, folder: str) -> Listing:
    if folder == SINGLE_FILES:
        named = [path for path in configured_paths(ws) if not is_inside(path, ws.memory)]
        paths = [p for p in (os.path.join(ws.root, "MEMORY.md"), *named) if os.path.isfile(p) and may_follow(ws, p)]
        return {path: _version(os.stat(path)) for path in paths}, []
    files, folders = {}, []
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)  # so that each stat resolves one name, not a path
    try:
        for entry in os.scandir(descriptor):
            name = entry.name
            if name[0] == "." or not name.isprintable():
                continue
            if name[-3:].lower() == ".md":
                if entry.is_symlink() and not may_follow(ws, os.path.join(folder, name)):
                    continue
                try:
                    status = entry.stat()
                except OSError:  # a dangling link, or just deleted
                    continue
                if stat.S_ISREG(status.st_mode):
                    files[name] = _version(status)
            elif name not in SKIPPED_FOLDERS and entry.is_dir(follow_symlinks=False):
                folders.append(os.path.join(folder, name))
    finally:
        os.close(descriptor)
    return files, sorted(folders)


def layer_of(ws: Workspace, path: str) -> str | None:
    """The search layer of a file, or None for one that is neither a lesson nor searched."""
    name = os.path.basename(path).lower()
    for lessons in (os.path.join(ws.memory, "lessons"), personal_lessons()):
        if is_inside(path, lessons):
            is_capture = path[len(lessons) + 1 :].partition("/")[0] in RAW_CAPTURES
            return None if is_capture or name in NOT_LESSONS or name.startswith("_") else "lessons"
    if not is_inside(path, ws.memory):
        return "memory" if path == os.path.join(ws.root, "MEMORY.md") else "files"
    top = path[len(ws.memory) + 1 :].partition("/")[0]
    if top in ("insights", "archive"):
        unreviewed = (os.path.join(ws.memory, "archive", name) for name in ("drafts", *RAW_CAPTURES))
        return None if any(is_inside(path, folder) for folder in unreviewed) else top
    return "daily" if name[:4].isdigit() else "memory"
