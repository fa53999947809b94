"""JSON lines, decoded a block at a time."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any

    from scars.base.records import Record

    # Told the number of a bad line, and what is wrong with it.
    Complain = Callable[[int, str], None]

BLOCK_BYTES = 1 << 16
MAX_LINE_BYTES = 16 << 20
# Each value takes some 100 bytes of memory, however short it is in the line.
MAX_VALUES = 1_000_000
BULK_LINES = 200
TOO_LONG = b"\0too long"


def _loads(lines: int) -> Callable[[bytes], Any]:
    """orjson is three times as fast, but its import costs a hook more than a few lines do."""
    if lines < BULK_LINES and "orjson" not in sys.modules:
        return _strict_loads
    import orjson

    return orjson.loads


def _strict_loads(line: bytes) -> Any:
    """json alone would take NaN and half a surrogate pair, and a hook would see other events than a command."""
    if b"\\ud" in line or b"\\uD" in line or b"NaN" in line or b"Infinity" in line:
        return _loads(BULK_LINES)(line)
    import json

    return json.loads(line.decode())


def encode(record: Mapping[str, object]) -> bytes:
    if orjson := sys.modules.get("orjson"):
        return bytes(memoryview(orjson.dumps(record)))  # a copy, since the original keeps kilobytes to spare
    import json

    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()


def blocks(read: Callable[[int], bytes]) -> Iterator[list[bytes]]:
    """Whole lines, as many as each read brings. A line past the limit is never held: TOO_LONG stands for it."""
    parts: list[bytes] = []
    held = 0
    while block := read(BLOCK_BYTES):
        *lines, rest = block.split(b"\n")
        if lines:
            lines[0] = b"".join([*parts, lines[0]]) if held + len(lines[0]) <= MAX_LINE_BYTES else TOO_LONG
            parts, held = [], 0
            yield lines
        held += len(rest)
        parts = [*parts, rest] if held <= MAX_LINE_BYTES else []
    if held:
        yield [b"".join(parts) or TOO_LONG]


def _values(data: bytes) -> int:
    return sum(map(data.count, b"[{,"))


def size_problem(data: bytes, limit: int = MAX_LINE_BYTES) -> str | None:
    if len(data) > limit or data == TOO_LONG:
        return f"longer than the limit of {limit >> 20} MB"
    if len(data) > MAX_VALUES and _values(data) > MAX_VALUES:
        import re

        if _values(re.sub(rb'"(?:[^"\\]++|\\.)*+"?', b"", data)) > MAX_VALUES:
            return f"made of more than the limit of {MAX_VALUES:,} values"
    return None


def decode(lines: list[bytes], first: int, complain: Complain) -> list[Record | None]:
    """One entry a line: its object, or None where it is blank or bad. `first` is the first line's number."""
    loads = _loads(len(lines))
    try:
        if flat := _decode_flat(lines, loads):
            return flat
        records = list(map(loads, lines)) if max(map(len, lines), default=0) <= MAX_VALUES else []
        if set(map(type, records)) == {dict}:
            return records
    except (ValueError, RecursionError):
        pass
    return [_decode_line(line, number, loads, complain) for number, line in enumerate(lines, first)]


def _decode_flat(lines: list[bytes], loads: Callable[[bytes], Any]) -> list[Record | None] | None:
    """Most of a log is objects without arrays, which are quicker to parse in one call.

    Without an array, `},{` across a line's end can only part two whole objects: no broken line passes with the next.
    """
    joined = b",\n".join(lines)
    if len(joined) > MAX_VALUES or b"[" in joined or joined.count(b"},\n{") != len(lines) - 1 or len(lines) < 2:
        return None
    records: list[Record | None] = loads(b"[%b]" % joined)
    return records if len(records) == len(lines) else None


def _likely_cause(line: bytes) -> str:
    if b"}\r{" in line:
        return "; lines must end in LF or CRLF, not in CR alone"
    return "; each line must hold one whole object, as `jq -c` prints them" if line in (b"[", b"{") else ""


def _decode_line(line: bytes, number: int, loads: Callable[[bytes], Any], complain: Complain) -> Record | None:
    if problem := size_problem(line):
        complain(number, problem)
        return None
    line = line.removeprefix(b"\xef\xbb\xbf").strip()
    if not line:
        return None
    try:
        record = loads(line)
    except (ValueError, RecursionError) as error:
        complain(number, f"not JSON ({getattr(error, 'msg', error)}){_likely_cause(line)}")
        return None
    if isinstance(record, dict):
        return record
    complain(number, "not a JSON object")
    return None
