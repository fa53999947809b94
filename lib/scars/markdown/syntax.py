"""The little of Markdown that notes are made of: fences, comments, headings, bullets and **Label**: lines."""

from __future__ import annotations

from functools import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike str.splitlines, it counts lines as an editor does."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])


def plain_spacing(text: str) -> str:
    """For reading only: LF line ends, and ordinary spaces where a web page or a chat left non-breaking ones."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def line_end(text: str) -> str:
    return "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"


def classified(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each line with what it is part of: "prose", "code" or "comment"."""
    fence, comment = "", False
    for line in lines:
        text = line.lstrip("\ufeff \t").rstrip()
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0]) else fence
            yield line, "code"
        elif comment or text.startswith("<!--"):
            comment = "-->" not in text
            yield line, "comment"
        elif text.startswith(("```", "~~~")) and "```" not in text.lstrip(text[0]):
            fence = text[: len(text) - len(text.lstrip(text[0]))]
            yield line, "code"
        else:
            yield line, "prose"


def heading(line: str) -> tuple[int, str]:
    """The level and text of a heading; level 0 for any other line."""
    if "#" not in line:
        return 0, ""
    line = line.lstrip("\ufeff")
    text = line.lstrip(" ").lstrip("#")
    level = len(line.lstrip(" ")) - len(text)
    return (level, text.strip()) if 0 < level < 7 and text[:1].isspace() and line[:4] != "    " else (0, "")


def bullet(line: str) -> str | None:
    """The text of a list item, numbered or not."""
    marker, *text = line.lstrip("\ufeff").split(None, 1) or [""]
    numbered = marker[-1:] in (".", ")") and marker[:-1].isdecimal() and len(marker) < 5
    return text[0].strip() if text and (marker in ("-", "*", "+") or numbered) else None


def checkbox(item: str) -> tuple[bool | None, str]:
    """Whether an item is ticked (None: it has no box), and its text."""
    for box in ("[ ]", "[]", "[x]", "[X]"):
        if item.startswith(box) and not item.startswith("(", len(box)):
            return "x" in box.lower(), item[len(box) :].strip()
    return None, item


def labelled(line: str) -> tuple[str, str] | None:
    """`**Label**: text`, with either colon, inside or outside the bold, and in a bullet or not."""
    if "**" not in line:
        return None
    text = bullet(line) or line.strip()
    label, closed, rest = text[2:].partition("**")
    if not text.startswith("**") or not closed:
        return None
    if label.rstrip().endswith((":", "：")):
        return label.rstrip()[:-1].strip(), rest.strip()
    return (label.strip(), rest.lstrip()[1:].strip()) if rest.lstrip()[:1] in (":", "：") else None


@lru_cache(512)  # the same few keys are in every lesson
def key_of(label: str) -> str:
    """The same for `Action-Type`, `action_type`, `actionType` and `✅ Action type`."""
    return "".join(filter(str.isalpha, label.casefold()))


def shortened(text: str, limit: int) -> str:
    """The ellipsis also tells `forget` where to look for half a phrase."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def one_line(text: str, limit: int) -> str:
    return shortened(" ".join(text[: limit * 20].split()), limit)


def code(text: str) -> str:
    """Indented, so that no text can end the block."""
    return "\n".join(f"    {line}" for line in text.split("\n"))
