"""Reading the tombstones. They need no cache, so even a hook whose cache lags honours them."""

from __future__ import annotations

import os
from collections.abc import Iterator

from scars.base.errors import ScarsError
from scars.log import files as log
from scars.log.schemas import validate
from scars.privacy.tombstones import TYPE, Forgotten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event
    from scars.workspace.workspace import Workspace


def _tombstones(ws: Workspace, sizes: dict[str, int]) -> Iterator[Event]:
    for name, size in sizes.items():
        for block in log.read_blocks(os.path.join(log.log_folder(ws), name), lambda _: None, 0, size):
            for event, _ in block:
                try:
                    validate(event)
                except ScarsError:  # garbled, as `doctor` says
                    continue
                if event["type"] == TYPE:
                    yield event


def read_tombstones(ws: Workspace, sizes: dict[str, int]) -> Forgotten:
    return Forgotten(_tombstones(ws, sizes))
