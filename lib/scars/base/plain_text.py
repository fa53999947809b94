"""Making any text safe to put into a reply or a terminal."""

import re


def plain(text: object, limit: int) -> str:
    """One printable line that can close neither our wrapper nor the host's."""
    line = " ".join(str(text)[: limit * 8].split())
    if not line.isprintable():
        line = "".join(filter(str.isprintable, line))
    if "<" in line:
        line = re.sub(r"(?i)<(?=[ /]*(?:scars|system|hook_))", "‹", line)
    return line if len(line) <= limit else line[: max(0, limit - 1)].rstrip() + "…"
