"""Notes on damage that was put right without anyone watching, for `doctor` to tell."""

from __future__ import annotations

import os
import time

from scars.base.clock import DAY
from scars.base.files import read_clean, remove
from scars.base.ids import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

PREFIX = "repaired-"
REPORTED_SECONDS = 7 * DAY


def remember(ws: Workspace, kind: str, problem: str) -> None:
    """A file for each problem, so that one which recurs takes no more room."""
    path = os.path.join(ws.local, f"{PREFIX}{kind}-{fingerprint(problem)}")
    try:
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, 0o600), "wb") as file:
            file.write(problem.encode("utf-8", "replace"))
    except OSError:  # the repair matters more than the note
        return


def recent(ws: Workspace) -> list[tuple[str, str]]:
    """The last week's, as (kind, problem)."""
    if not ws.known_writer:
        return []
    notes = []
    for entry in os.scandir(ws.local):
        if entry.name.startswith(PREFIX) and entry.is_file(follow_symlinks=False):
            if entry.stat().st_mtime > time.time() - REPORTED_SECONDS:
                notes.append((entry.name.split("-")[1], read_clean(entry.path)))
            elif os.access(ws.local, os.W_OK):
                remove(entry.path)
    return sorted(notes)
