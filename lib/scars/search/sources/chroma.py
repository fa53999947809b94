"""A ChromaDB collection, in a folder or on a server."""

from __future__ import annotations

from scars.base import ScarsError
from scars.search.sources.command import bridge_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hit
    from scars.search.sources import Request

LOADING_SECONDS = 1


def search(request: Request) -> list[Hit]:
    options = request.options("chroma")
    if not options["collection"] or bool(options["path"]) == bool(options["url"]):
        raise ScarsError("set backend.chroma.collection, and either backend.chroma.path or .url, in your own settings")
    if request.seconds_left() < LOADING_SECONDS:  # else every prompt would wait for nothing
        raise ScarsError("its library takes longer to load than a hook may; `scars search` reads it")
    return bridge_hits(request, "from_chroma", options)
