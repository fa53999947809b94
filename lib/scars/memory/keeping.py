"""Files that the janitor must not move, although their time is up."""

from __future__ import annotations

import os
from collections.abc import Iterator

from scars.base.errors import ScarsError
from scars.base.files import read_text
from scars.workspace.git import git
from scars.workspace.workspace import Workspace

# Digests' links follow their logs, and what is archived is no longer read.
NOT_READERS = ("archive", "insights")


def tracked(ws: Workspace, paths: list[str]) -> set[str]:
    """Moving a file that git tracks would delete it from the next commit."""
    listed = git(ws, "ls-files", "-z", "--", ws.memory) if paths else None
    return set(paths) & set((listed or "").split("\0"))


def referred_to(ws: Workspace, paths: list[str]) -> set[str]:
    """Those that another note names, by a link, a path or a [[wiki link]]."""
    names = {path: _spellings(path) for path in paths}
    found = set()
    for note in _notes(ws) if paths else ():
        if ws.relative(note) in names:
            continue
        try:
            text = read_text(note)
        except (ScarsError, OSError):
            continue
        found |= {path for path, spellings in names.items() if any(name in text for name in spellings)}
    return found


def _spellings(path: str) -> tuple[str, ...]:
    name = os.path.basename(path)
    stem = name[: -len(".md")]
    return name, name.replace(" ", "%20"), f"[[{stem}]]", f"[[{stem}|", f"[[{stem}#", f"/{stem}]]"


def _notes(ws: Workspace) -> Iterator[str]:
    """The Markdown at the workspace's top, in its memory, and wherever git tracks it."""
    paths = {os.path.join(ws.root, name) for name in os.listdir(ws.root)}
    paths |= {os.path.join(ws.root, name) for name in (git(ws, "ls-files", "-z", "--", "*.md") or "").split("\0")}
    for folder, _, names in os.walk(ws.memory):
        paths |= {os.path.join(folder, name) for name in names}
    skipped = tuple(os.path.join(ws.memory, name, "") for name in NOT_READERS)
    return (path for path in paths if path.lower().endswith(".md") and not path.startswith(skipped))
