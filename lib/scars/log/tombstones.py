"""Reading the tombstones. They need no cache, so even a hook whose cache lags honours them."""

from __future__ import annotations

from scars.log.files import FORGOTTEN, read_blocks
from scars.privacy.tombstones import TYPE, Forgotten


def read_tombstones(sizes: dict[str, int]) -> Forgotten:
    """`sizes` says how far to read each file of the log. A garbled line is skipped, and `doctor` names it."""
    sizes = {path: size for path, size in sizes.items() if path.endswith(f"{FORGOTTEN}.jsonl")}
    blocks = [block for path, size in sizes.items() for block in read_blocks(path, lambda _: None, 0, size)]
    return Forgotten(event for block in blocks for event, _ in block if event["type"] == TYPE)
