"""What lets a command start over on fresh caches: its input so far, until it does what must not be done twice."""

from __future__ import annotations

import os

MAX_KEPT_BYTES = 8 << 20

possible = True
_kept, _again = bytearray(), bytearray()


def rule_out() -> None:
    global possible
    possible = False
    _kept.clear()


def read(size: int) -> bytes:
    """Standard input, beginning with what the first attempt had read."""
    block = bytes(_again[:size]) or os.read(0, size)
    del _again[:size]
    if possible:
        _kept.extend(block)
        if len(_kept) > MAX_KEPT_BYTES:
            rule_out()
    return block


def start_over() -> bool:
    _again[:] = _kept
    allowed = possible
    rule_out()
    return allowed
