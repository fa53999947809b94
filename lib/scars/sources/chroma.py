"""A ChromaDB collection, in a folder or on a server."""

from __future__ import annotations

from scars.core.errors import ScarsError
from scars.sources.command import bridge_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.records import Hit
    from scars.sources import Request


def search(request: Request) -> list[Hit]:
    options = request.options("chroma")
    if not options["collection"] or bool(options["path"]) == bool(options["url"]):
        raise ScarsError("set backend.chroma.collection, and either backend.chroma.path or .url, in your own settings")
    in_hook = request.ws.deadline is not None  # which loads no model
    return bridge_hits(request, "from_chroma", options | {"semantic": options["semantic"] and not in_hook})
