"""`.abstract` and `system-status.json`."""

from __future__ import annotations

import json

from scars.core.formats.blocks import set_block
from scars.store import files
from scars.store.history import open_history
from scars.store.status import abstract_text, health

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.store.workspace import Workspace


def write_health(ws: Workspace) -> None:
    text = json.dumps(health(ws), indent=2, ensure_ascii=False) + "\n"
    files.edit(ws.own("system-status.json"), lambda _: text, private=True)


def refresh(ws: Workspace) -> list[str]:
    if not ws.bare:
        block = abstract_text(ws, open_history(ws).stats())
        files.edit(ws.own(".abstract"), lambda text: set_block(text, "abstract", block), private=True)
        write_health(ws)
    return []
