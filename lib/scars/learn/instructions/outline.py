"""Markdown → its paragraphs and list items, each with what it stands under."""

from __future__ import annotations

import re
from typing import NamedTuple

from scars.markdown.frontmatter import indent_of, read_front_matter
from scars.markdown.syntax import bullet, checkbox, classified, heading

MAX_ITEM_CHARS = 4000
_SHELL_FENCES = ("", "sh", "bash", "shell", "zsh", "console")


class Item(NamedTuple):
    line: int
    text: str  # on one line; a line of a shell block is in backticks
    above: tuple[str, ...]  # its headings and the lines that lead in to it, the nearest last
    kind: str  # "bullet", "paragraph" or "command"


class _Outline:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self.headings: list[tuple[int, str]] = []
        self.parents: list[tuple[int, int]] = []  # the indent of each open item, and its place in `items`
        self.is_open = False  # the last item may go on in the next line

    def add_heading(self, level: int, title: str) -> None:
        self.headings = [*(each for each in self.headings if each[0] < level), (level, title)]
        self.parents, self.is_open = [], False

    def add(self, number: int, text: str, indent: int, kind: str) -> None:
        if kind == "paragraph" and self.is_open and not text.startswith("**"):
            self.items[-1] = self.items[-1]._replace(text=f"{self.items[-1].text} {text}"[:MAX_ITEM_CHARS])
            return
        depth = indent - 1 if kind == "paragraph" else indent + (kind == "command")  # a list is below its paragraph
        self.parents = [parent for parent in self.parents if parent[0] < depth]
        leads = [self.items[at].text for _, at in self.parents if _leads_in(self.items[at].text)]
        self.items.append(Item(number, text, (*(title for _, title in self.headings), *leads), kind))
        if kind != "command":
            self.parents.append((depth, len(self.items) - 1))
        self.is_open = kind != "command"


def _leads_in(text: str) -> bool:
    return text.rstrip("* ").endswith((":", "：")) or bool(re.fullmatch(r"\W*\*\*[^*]+\*\*", text))


def items(markdown: str) -> list[Item]:
    outline = _Outline()
    fence = None
    is_ours = False
    body = read_front_matter(markdown)[1]
    first_line = markdown.count("\n") - body.count("\n") + 1
    for number, (line, kind) in enumerate(classified(body.split("\n")), first_line):
        line = re.sub(r"^\s*(> ?)+", "", line.expandtabs(4))
        line = line[:MAX_ITEM_CHARS]
        text = line.strip()
        if kind == "comment" and "scars:" in text:  # promoted lessons are rules already
            is_ours = "scars:begin" in text
        if kind == "code" and text.startswith(("```", "~~~")):
            fence = text.strip("`~ ").lower() if fence is None else None
        elif kind == "code" and not is_ours and fence in _SHELL_FENCES and (command := _command(text)):
            outline.add(number, f"`{command}`", indent_of(line), "command")
        if kind != "prose" or is_ours or not text or text.startswith(("|", "---", "<")):
            outline.is_open = False
        elif heading(line)[0]:
            outline.add_heading(*heading(line))
        elif (item := bullet(line)) is not None:
            outline.add(number, checkbox(item)[1], indent_of(line), "bullet")
        else:
            outline.add(number, text, indent_of(line), "paragraph")
    return outline.items


def _command(line: str) -> str:
    command = re.sub(r"(^|\s)#.*", "", line.removeprefix("$ ")).strip()
    return command if re.fullmatch(r"(\./)?[a-z][\w./-]*( [^`=(]*)?", command) else ""
