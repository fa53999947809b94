"""Marked blocks: the only parts of a shared Markdown file that are ours to rewrite."""

from __future__ import annotations


def markers(name: str, comment: str = "<!--") -> tuple[str, str]:
    close = " -->" if comment == "<!--" else ""
    return f"{comment} scars:begin {name}{close}", f"{comment} scars:end {name}{close}"


def inert(text: str) -> str:
    """Text that can neither open nor close a comment, and so no marker."""
    return text.replace("<!--", "<! --").replace("-->", "-- >")


def _span(lines: list[str], name: str, comment: str) -> tuple[int, int] | None:
    """The first whole block. A marker that lost its partner encloses nothing: what follows is the user's."""
    begin, end = markers(name, comment)
    start = None
    for number, line in enumerate(lines):
        bare = line.strip().removeprefix("\ufeff")
        if bare == begin:
            start = number
        elif bare == end and start is not None:
            return start, number
    return None


def get_block(text: str, name: str, comment: str = "<!--") -> str | None:
    lines = text.split("\n")
    span = _span(lines, name, comment)
    return span and "\n".join(line.removesuffix("\r") for line in lines[span[0] + 1 : span[1]])


def set_block(text: str, name: str, content: str, comment: str = "<!--") -> str:
    """`text` with the block holding `content`, added at the end if it is new. Empty content removes the block."""
    lines = text.split("\n")
    cr = "\r" if lines[0].endswith("\r") else ""
    inside = [line + cr for line in inert(content).rstrip("\n").split("\n")]
    span = _span(lines, name, comment)
    if span:
        first, last = span
        if content:
            return "\n".join([*lines[: first + 1], *inside, *lines[last:]])
        return "\n".join([*lines[:first], *lines[last + 1 :]])
    if not content:
        return text
    begin, end = markers(name, comment)
    return _ending_in_a_blank_line(text, f"{cr}\n") + "\n".join([begin + cr, *inside, end + cr, ""])


def _ending_in_a_blank_line(text: str, line_end: str) -> str:
    if not text or text.endswith(f"\n{line_end}"):
        return text
    if text.endswith("\n"):
        return text + line_end
    return text + line_end * 2
