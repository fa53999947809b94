"""Reading JSON that a host wrote, where any field may be missing or of another type."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Record


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def path(value: object) -> str:
    """No file's name holds a NUL, and the system calls refuse one."""
    return "" if "\0" in string(value) else string(value)


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def texts_of(content: object) -> list[str]:
    """Content is a string or a list of blocks, of which some hold text."""
    if isinstance(content, str):
        return [content]
    return [block["text"] for block in records(content) if string(block.get("text"))]


def text_of(content: object) -> str:
    return "\n".join(texts_of(content))


def parsed(data: object) -> Record:
    """The object in a piece of JSON. One that is torn, or is no object, is empty."""
    text = data.decode(errors="replace") if isinstance(data, bytes) else string(data)
    try:
        value = json.loads(text.removeprefix("\ufeff"))
        if "\\ud" in text or "\\uD" in text:  # JavaScript cuts text inside an emoji, and half of one cannot be stored
            value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        return {}
    return record(value)
