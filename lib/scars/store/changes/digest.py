"""digest.written: a new file in insights/."""

from __future__ import annotations

from scars.base.files import create
from scars.base.records import Event
from scars.core.retention.compact import INSIGHTS
from scars.store.daily_logs import markdown_path
from scars.workspace.workspace import Workspace


def written(ws: Workspace, event: Event) -> None:
    if "file" in event:
        create(markdown_path(ws, event["file"], INSIGHTS), event["markdown"], private=True)
