"""Reading the tombstones. They need no cache, so even a hook whose cache lags honours them."""

from __future__ import annotations

from scars.log.files import read_blocks
from scars.privacy.tombstones import TYPE, Forgotten


def read_tombstones(sizes: dict[str, int]) -> Forgotten:
    """From these files, each as far as its size. A garbled line is skipped, as `doctor` says."""
    blocks = [block for path, size in sizes.items() for block in read_blocks(path, lambda _: None, 0, size)]
    return Forgotten(event for block in blocks for event, _ in block if event["type"] == TYPE)
