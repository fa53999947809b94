"""The merge driver must cover every file that a lesson may be promoted to."""

from __future__ import annotations

from scars.apply import merge_driver
from scars.workspace.workspace import Workspace


def refresh(ws: Workspace) -> list[str]:
    if ws.trusted and not ws.bare and merge_driver.other_targets(ws):
        merge_driver.register(ws, only_if_there=True)
    return []
