"""The workspace's Markdown, and the folders and files that the settings add."""

from __future__ import annotations

import os

from scars.index.passage_index import layer_sizes
from scars.index.sweep import configured_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hit
    from scars.search.sources import Request
    from scars.workspace.workspace import Workspace


def search(request: Request) -> list[Hit]:
    sizes = layer_sizes(request.db, request.layers)
    if not sizes:
        return []
    from scars.index.lookup import superseded_files
    from scars.search.passage_search import search_passages

    hidden = superseded_files(request.db) if "lessons" in request.layers else ()

    def by_words(limit: int) -> list[Hit]:
        return search_passages(request.db, request.query, sizes, limit, hidden=hidden)

    if request.meaning:
        return request.meaning.hits(request.query.text, sizes, request.limit, by_words)
    return by_words(request.limit)


def unread_paths(ws: Workspace) -> str | None:
    missing = [path for path in configured_paths(ws) if not os.access(path, os.R_OK)]
    return f"{', '.join(missing)} is missing or unreadable; check backend.files in the settings" if missing else None
