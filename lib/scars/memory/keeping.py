"""Files that the janitor must not move, although their time is up."""

from __future__ import annotations

import os
from collections.abc import Iterator

from more_itertools import chunked

from scars.base import ScarsError
from scars.base.files import read_text
from scars.workspace.git import git
from scars.workspace.workspace import Workspace

# Digests' links follow their logs, and what is archived is no longer read.
NOT_READERS = ("archive", "insights")
NAMES_A_SEARCH = 500  # a command line has its limit


def tracked(ws: Workspace, paths: list[str]) -> set[str]:
    """Moving a file that git tracks would delete it from the next commit."""
    listed = git(ws, "ls-files", "-z", "--", ws.memory) if paths else None
    return set(paths) & set((listed or "").split("\0"))


def referred_to(ws: Workspace, paths: list[str]) -> set[str]:
    """Those that another note names, by a link, a path or a [[wiki link]]."""
    names = {path: _spellings(path) for path in paths}
    found = _named_in_project(ws, names) if paths else set()
    for note in _notes(ws) if paths else ():
        if ws.relative(note) in names:
            continue
        try:
            text = read_text(note)
        except (ScarsError, OSError):
            continue
        found |= {path for path, spellings in names.items() if any(name in text for name in spellings)}
    return found


def _named_in_project(ws: Workspace, names: dict[str, tuple[str, ...]]) -> set[str]:
    """By any text file outside the memory that git does not ignore, such as a README, a script or a host's rules."""
    found = set()
    for some in chunked(names, NAMES_A_SEARCH):
        patterns = [f"-e{name}" for path in some for name in names[path]]
        outside_memory = (".", f":(exclude,literal){ws.folder}")
        listing = git(ws, "grep", "--untracked", "--no-color", "-I", "-F", "-o", "-h", *patterns, "--", *outside_memory)
        found |= {path for path in some if any(name in (listing or "") for name in names[path])}
    return found


def _spellings(path: str) -> tuple[str, ...]:
    name = os.path.basename(path)
    stem = name[: -len(".md")]
    return name, name.replace(" ", "%20"), f"[[{stem}]]", f"[[{stem}|", f"[[{stem}#", f"/{stem}]]"


def _notes(ws: Workspace) -> Iterator[str]:
    """The Markdown at the workspace's top and in its memory, whether or not git ignores it."""
    paths = {os.path.join(ws.root, name) for name in os.listdir(ws.root)}
    for folder, _, names in os.walk(ws.memory):
        paths |= {os.path.join(folder, name) for name in names}
    skipped = tuple(os.path.join(ws.memory, name, "") for name in NOT_READERS)
    return (path for path in paths if path.lower().endswith(".md") and not path.startswith(skipped))
