"""`.abstract` and `system-status.json`."""

from __future__ import annotations

import json

from scars.base import files
from scars.index.index import open_index
from scars.log.history import open_history
from scars.markdown.blocks import set_block
from scars.stats.status import abstract_text, health, logged_counts
from scars.workspace.git import is_stashed, may_be_committed
from scars.workspace.ignoring import exclude_captures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.index.index import Depth
    from scars.workspace.workspace import Workspace


def _is_in_gits_way(ws: Workspace, name: str) -> bool:
    """Both files quote captured text, and change with every run."""
    exclude_captures(ws)
    return is_stashed(ws) or may_be_committed(ws, ws.own(name))


def write_health(ws: Workspace, depth: Depth = "files") -> None:
    if _is_in_gits_way(ws, "system-status.json"):
        return
    text = json.dumps(health(ws, open_index(ws, depth), open_history(ws)), indent=2, ensure_ascii=False) + "\n"
    files.edit(ws.own("system-status.json"), lambda _: text, private=True)


def refresh(ws: Workspace) -> list[str]:
    if ws.bare:
        return []
    if not _is_in_gits_way(ws, ".abstract"):
        block = abstract_text(ws, open_index(ws, "folders"), logged_counts(open_history(ws)))
        files.edit(ws.own(".abstract"), lambda text: set_block(text, "abstract", block), private=True)
    write_health(ws, "folders")
    return []
