"""The workspace's Markdown, and the folders and files that the settings add."""

from __future__ import annotations

import os

from scars.store.passage_index import layer_sizes
from scars.store.sweep import configured_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.records import Hit
    from scars.sources import Request
    from scars.store.workspace import Workspace

SUPERSEDED = "SELECT lessons.file_id FROM superseded CROSS JOIN lessons ON lessons.id = superseded.id COLLATE NOCASE"


def search(request: Request) -> list[Hit]:
    if not (sizes := layer_sizes(request.db, request.layers)):
        return []
    from scars.store.passage_search import search_passages

    hidden = {file_id for (file_id,) in request.db.execute(SUPERSEDED)} if "lessons" in request.layers else ()
    return search_passages(request.db, request.query, sizes, request.limit, hidden=hidden)


def unread_paths(ws: Workspace) -> str | None:
    missing = [path for path in configured_paths(ws) if not os.access(path, os.R_OK)]
    return f"{', '.join(missing)} is missing or unreadable; check backend.files in the settings" if missing else None
