"""What `scan` needs of the log."""

from __future__ import annotations

from scars.log.history import open_history

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace


class Note:
    def __init__(self, ws: Workspace) -> None:
        self.history = open_history(ws)
        self.links = self.history.link_keys()
