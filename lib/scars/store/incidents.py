"""Damage that healed itself leaves a note here, so that `doctor` can still name it afterwards."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from scars.store.workspace import Workspace

    Kind = Literal["damaged", "replaced"]  # a cache; a log file


NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW


def note_incident(ws: Workspace, kind: Kind, name: str) -> None:
    """An empty file, whose time says when it last happened."""
    try:
        os.close(os.open(os.path.join(ws.local, f"{kind}-{name}"), NEW_FILE, 0o600))
    except OSError:  # a note must never stop the healing
        return


def incidents(ws: Workspace, kind: Kind, since: float) -> dict[str, float]:
    """Each name, with its time."""
    entries = os.scandir(ws.local) if os.path.isdir(ws.local) else ()
    noted = {e.name.removeprefix(f"{kind}-"): e.stat().st_mtime for e in entries if e.name.startswith(f"{kind}-")}
    return {name: when for name, when in sorted(noted.items()) if when >= since}
