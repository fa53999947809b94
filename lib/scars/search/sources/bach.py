"""A name that MemoryHooker reserves."""

from __future__ import annotations

from scars.base import ScarsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hit
    from scars.search.sources import Request


def search(request: Request) -> list[Hit]:
    raise ScarsError("the name is reserved, and has no hits")
