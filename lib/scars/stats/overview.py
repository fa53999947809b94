"""`.abstract` and `system-status.json`."""

from __future__ import annotations

import json

from scars.base import files
from scars.index.index import open_index
from scars.log.history import open_history
from scars.markdown.blocks import set_block
from scars.stats.status import abstract_text, health, logged_counts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.index.index import Depth
    from scars.workspace.workspace import Workspace


def write_health(ws: Workspace, depth: Depth = "files") -> None:
    text = json.dumps(health(ws, open_index(ws, depth), open_history(ws)), indent=2, ensure_ascii=False) + "\n"
    files.edit(ws.own("system-status.json"), lambda _: text, private=True)


def refresh(ws: Workspace) -> list[str]:
    if not ws.bare:
        block = abstract_text(ws, open_index(ws, "folders"), logged_counts(open_history(ws)))
        files.edit(ws.own(".abstract"), lambda text: set_block(text, "abstract", block), private=True)
        write_health(ws, "folders")
    return []
