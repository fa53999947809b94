"""Whether a file holds several lessons, and where each begins. What belongs to none is named, never just dropped."""

from __future__ import annotations

import re
from typing import NamedTuple

from scars.lessons import headings, outline
from scars.lessons.loose_text import is_template, lessons_in
from scars.lessons.outline import Node, split_title
from scars.lessons.vocabulary import WARNING, is_gathering, is_legend, is_short, role_of

_COLLECTION_NAME = re.compile(
    r"(^|/)([\w-]*(lessons|learnings)([-_ ]learn(ed|t))?|errors|gotchas|feature.requests)([-_ ]\d[\d_-]*)?\.\w+$",
    re.IGNORECASE,
)


class Piece(NamedTuple):
    heading: str  # "" for a record or a list item
    text: str
    day: str | None = None  # from a heading above
    topic: str = ""  # what stood above it and is needed to understand it


class Split(NamedTuple):
    pieces: list[Piece]
    left_out: list[str]  # names for what belongs to no piece


def split(text: str, path: str, has_front_matter: bool = False) -> Split | None:
    """None for a file that is one lesson. Front matter speaks for the whole file, unless its name says "lessons"."""
    if has_front_matter and not _COLLECTION_NAME.search(path):
        return None
    root = _titled(outline.outline(text))
    has_ids = headings.has_ids(root)
    is_collection = has_ids or _is_called_a_collection(root, path)
    if not has_ids and headings.is_write_up(root):
        return None
    if not is_collection and not headings.holds_several(root):
        return None
    found = Split([], [])
    _gather(root, Piece("", ""), found)
    if not is_collection and len(found.pieces) < 2:
        return None
    if not found.pieces and not root.children and not headings.mentions_lessons(root.title):
        return None  # whatever the file is called, its title and text are those of one lesson
    return found


def _titled(root: Node) -> Node:
    """A file's only first-level heading is its title."""
    if [child.level for child in root.children] != [1] or split_title(root.children[0].title).entry_id:
        return root
    only = root.children[0]
    return Node(1, only.title, root.lines + only.lines, only.children)


def _is_called_a_collection(root: Node, path: str) -> bool:
    if _COLLECTION_NAME.search(path) or (is_gathering(root.title) and is_short(root.title)):
        return True
    return any(is_legend(child.title) and "YYYY" in outline.text_under(child) for child in root.children)


def _gather(node: Node, above: Piece, found: Split) -> None:
    """Takes the lessons in a heading's own text, then those under the headings below it."""
    lessons, has_rest = lessons_in(node)
    found.pieces.extend(Piece(heading, text, above.day, above.topic) for heading, text in lessons)
    if has_rest:
        found.left_out.append(f'the text under "{node.title}"' if node.level > 1 else "its introduction")
    for child in node.children:
        title = split_title(child.title)
        if is_template(child.title) or (is_legend(child.title) and not title.entry_id and not title.day):
            _leave_out(child, found)
        elif title.entry_id:
            found.pieces.append(_piece(child, above))
        elif child.level == 1 or headings.is_group(child) or headings.has_ids(child) or headings.is_list(child):
            topic = above.topic if headings.is_bare(child) else _topic(above, title.words)
            _gather(child, Piece("", "", title.day or above.day, topic), found)
        elif outline.text_under(child) or not is_short(title.words):
            found.pieces.append(_piece(child, above))
        elif not headings.is_bare(child):
            found.left_out.append(f'the empty "{child.title}"')


def _topic(above: Piece, words: str) -> str:
    return f"{above.topic}: {words}" if above.topic else words


def _piece(node: Node, above: Piece) -> Piece:
    """A heading speaks for itself, unless it stands under "Never" or "Anti-patterns"."""
    warns = any(role_of(name) in WARNING for name in above.topic.split(": "))
    return Piece(node.title, outline.text_under(node), above.day, above.topic if warns else "")


def _leave_out(node: Node, found: Split) -> None:
    """A legend is left out, but entries with an id or a day are often added right below it."""
    entries = [child for child in node.children if any(split_title(child.title)[:2]) and "YYYY" not in child.title]
    found.pieces.extend(_piece(child, Piece("", "")) for child in entries)
    found.left_out.append(f'"{node.title}"')
