"""An index that LlamaIndex has persisted to a folder."""

from __future__ import annotations

from scars.base import ScarsError
from scars.search.sources.command import bridge_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hit
    from scars.search.sources import Request

LOADING_SECONDS = 5


def search(request: Request) -> list[Hit]:
    options = request.options("llamaindex")
    if not options["path"]:
        raise ScarsError("set backend.llamaindex.path in your own settings to the folder with docstore.json")
    hurried = request.seconds_left() < LOADING_SECONDS  # as a hook is, which then searches by words
    return bridge_hits(request, "from_llamaindex", options | {"embed_model": "" if hurried else options["embed_model"]})
