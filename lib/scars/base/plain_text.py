"""Any text, cut to size or made safe to put into a reply or a terminal."""

import re


def plain(text: object, limit: int) -> str:
    """One printable line that can close neither our wrapper nor the host's."""
    line = " ".join(str(text)[: limit * 8].split())
    if not line.isprintable():
        line = "".join(filter(str.isprintable, line))
    if "<" in line:
        line = re.sub(r"(?i)<(?=[ /]*(?:scars|system|hook_))", "‹", line)
    return line if len(line) <= limit else line[: max(0, limit - 1)].rstrip() + "…"


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit * 2 // 3]}\n{text[-limit // 3 :]}"


def flattened(text: str) -> str:
    return " ".join(text.lower().split())
