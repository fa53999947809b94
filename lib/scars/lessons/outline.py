"""A Markdown file as a tree of headings, and the text under a heading as records, rows or list items."""

from __future__ import annotations

import re
from typing import NamedTuple

from scars.lessons.sections import label_in
from scars.lessons.vocabulary import FIELDS, whole_role
from scars.markdown.dates import read_day
from scars.markdown.syntax import bullet, classified, heading, key_of, plain_spacing

ID = r"[A-Za-z]{1,10}-\d[\w.-]{0,40}"
SEPARATORS = " \t-–—:：|"
_LEADING_ID = re.compile(rf"\[({ID})\]|((?:LRN|ERR|FEAT|FR)-\d[\w.-]{{0,40}})", re.IGNORECASE)
_LEADING_DATE = re.compile(
    r"(?:\W{0,4}(?:session|date)\b)?\W{0,4}(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?\.\d\d?\.\d{4})"
    r"(?:[ T]\d\d?:[\d:.+Z-]+)?[\])]?(?: ?\([A-Z]{3}[^)]{0,6}\))?",
    re.IGNORECASE,
)
_TRAILING_DATE = re.compile(r"[(\[](\d{4}-\d\d-\d\d)[)\]]$")

Line = tuple[str, str]  # with its kind, as `classified` gives it


class Title(NamedTuple):
    entry_id: str | None
    day: str | None
    words: str  # the rest


class Node(NamedTuple):
    """A heading, with its own lines and the headings below it. The root has level 0."""

    level: int
    title: str
    lines: list[Line]
    children: list[Node]


def outline(text: str) -> Node:
    root = Node(0, "", [], [])
    open_nodes = [root]
    for line, kind in classified(plain_spacing(text).removeprefix("\ufeff").split("\n")):
        level, title = heading(line.removeprefix("---")) if kind == "prose" else (0, "")
        if not level:
            open_nodes[-1].lines.append((line, kind))
            continue
        node = Node(level, title, [], [])
        while len(open_nodes) > 1 and not _belongs(node, open_nodes[-1]):
            open_nodes.pop()
        open_nodes[-1].children.append(node)
        open_nodes.append(node)
    return root


def _belongs(later: Node, earlier: Node) -> bool:
    """An entry with an id never lies inside another. A field may be written at its entry's own level."""
    title = split_title(earlier.title)
    if title.entry_id and split_title(later.title).entry_id:
        return False
    is_entry = title.entry_id or (earlier.level > 2 and not is_field(earlier.title))
    return later.level > earlier.level or bool(later.level == earlier.level and is_entry and is_field(later.title))


def is_field(title: str) -> bool:
    return bool(whole_role(title) or key_of(title) in FIELDS) and not any(map(str.isdigit, title))


def split_title(title: str) -> Title:
    entry_id = day = None
    if found := _LEADING_ID.match(title):
        entry_id, title = found[1] or found[2], title[found.end() :]
    if found := _LEADING_DATE.match(title):
        day = read_day(found[1])
        title = title[found.end() :]
    elif found := _TRAILING_DATE.search(title):
        day = read_day(found[1])
    return Title(entry_id, day, title.strip(SEPARATORS))


def text_under(node: Node) -> str:
    return joined(_lines_under(node))


def _lines_under(node: Node) -> list[Line]:
    lines = list(node.lines)
    for child in node.children:
        lines += [(f"{'#' * child.level} {child.title}", "prose"), *_lines_under(child)]
    return lines


def joined(lines: list[Line]) -> str:
    return "\n".join(line for line, _ in lines).strip().removesuffix("---").strip()


def prose(lines: list[Line]) -> list[str]:
    return [line for line, kind in lines if kind == "prose" and line.strip(" \t-")]


def labels(lines: list[Line]) -> list[str]:
    return [pair[0] for pair in map(label_in, prose(lines)) if pair]


def forms(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """The lines before the first label, and the rest cut wherever that label comes again."""
    opener = key_of([*labels(lines), ""][0])
    found: list[list[Line]] = [[]]
    for line, kind in lines:
        pair = label_in(line) if kind == "prose" else None
        if pair and key_of(pair[0]) == opener:
            found.append([])
        found[-1].append((line, kind))
    return found[0], found[1:]


def items(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """The lines outside any list, and each outermost list item with all that belongs to it."""
    outside: list[Line] = []
    found: list[list[Line]] = []
    current, after_gap = outside, False
    for line, kind in lines:
        at_margin = kind == "prose" and bool(line.strip()) and not line.startswith(("  ", "\t"))
        if at_margin and bullet(line) is not None:
            current = []
            found.append(current)
        elif at_margin and after_gap:
            current = outside
        current.append((line, kind))
        after_gap = not line.strip()
    return outside, found


def table_rows(lines: list[Line]) -> tuple[list[Line], list[list[tuple[str, str]]]]:
    """The lines outside any table, and each row as pairs of a column's name and a cell."""
    outside: list[Line] = []
    header: list[str] = []
    rows = []
    for line, kind in lines:
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().strip("|"))]
        if kind != "prose" or not line.lstrip().startswith("|"):
            header = []
            outside.append((line, kind))
        elif not header:
            header = cells
        elif line.strip(" |:-"):
            header += [f"Column {number + 1}" for number in range(len(header), len(cells))]
            rows.append(list(zip(header, cells, strict=False)))
    return outside, rows
