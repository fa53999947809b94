"""digest.written: a new file in insights/."""

from __future__ import annotations

from scars.base.files import create
from scars.base.records import Event
from scars.memory.compact import INSIGHTS
from scars.memory.daily_logs import markdown_path
from scars.workspace.workspace import Workspace


def written(ws: Workspace, event: Event) -> None:
    if "file" in event:
        create(markdown_path(ws, event["file"], f"{ws.folder}/{INSIGHTS}"), event["markdown"], private=True)
