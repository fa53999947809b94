"""Whether a file holds several lessons, and where each begins. What belongs to none is named, never just dropped."""

from __future__ import annotations

import re
from typing import NamedTuple

from scars.lessons import outline
from scars.lessons.outline import Line, Node, split_title
from scars.lessons.vocabulary import ADVISING, WARNING, field_of, is_gathering, is_legend, is_short, role_of, whole_role
from scars.markdown.dates import read_day
from scars.markdown.syntax import bullet, key_of

_COLLECTION_NAME = re.compile(
    r"(^|/)([\w-]*(lessons|learnings)([-_ ]learn(ed|t))?|errors|gotchas|feature.requests)([-_ ]\d[\d_-]*)?\.\w+$",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\W*(\w+ ?)?#?\d+ ?[.:：)—–-]")  # "Lesson 2: ...", "3. ..."
_FRAMING = ("summary", "overview", "context", "background")
MIN_ITEM_LENGTH = 12  # "None yet." is no lesson
MIN_PROSE_LENGTH = 60  # nor is "(Add entries here as they come up.)"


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
    root = outline.outline(text)
    if len(root.children) == 1 and root.children[0].level == 1 and not split_title(root.children[0].title).entry_id:
        titled = root.children[0]
        root = Node(1, titled.title, root.lines + titled.lines, titled.children)
    is_named_so = bool(_COLLECTION_NAME.search(path)) or (is_gathering(root.title) and is_short(root.title))
    has_ids = _has_ids(root)
    is_collection = is_named_so or any(is_legend(child.title) and "YYYY" in str(child) for child in root.children)
    if not has_ids and (_is_write_up(root) or not (is_collection or _holds_several(root))):
        return None
    found = Split([], [])
    _gather(root, Piece("", ""), found)
    if not has_ids and not is_collection and len(found.pieces) < 2:
        return None
    if not found.pieces and not root.children and not _mentions_lessons(root.title) and outline.prose(root.lines):
        return None  # whatever the file is called, its title and text are those of one lesson
    return found


def _has_ids(node: Node) -> bool:
    """The template's ids. `[PROJ-12]` in a write-up's heading is a ticket."""
    ids = [split_title(node.title).entry_id or "", *(row[0][1] for row in outline.table_rows(node.lines)[1])]
    if any(each.upper().startswith(("LRN-", "ERR-", "FEAT-", "FR-")) for each in ids):
        return True
    return any(map(_has_ids, node.children))


def _is_write_up(root: Node) -> bool:
    """One problem and its fix, whatever the file is called."""
    roles = {role_of(child.title) for child in root.children if not is_gathering(child.title)}
    if roles.isdisjoint(ADVISING) or any(map(_is_entry, root.children)):
        return False
    has_story = any(whole_role(child.title) == "story" for child in root.children)
    return has_story or (bool(root.title) and not _mentions_lessons(root.title))


def _mentions_lessons(title: str) -> bool:
    return is_gathering(title) or any(map(is_gathering, title.split()))


def _holds_several(node: Node) -> bool:
    """Whether its headings are lessons, each complete in itself, and not the parts of one."""
    names = [child.title for child in node.children if not _is_entry(child) and not is_gathering(child.title)]
    if any(role_of(name) in (*ADVISING, "story") and key_of(name) not in _FRAMING for name in names):
        return False
    if any(role_of(label) in ADVISING for label in outline.labels(node.lines)):
        return False
    shapes = [shape for shape in map(_shape, node.children) if len(shape) > 1]
    if sum(map(_is_entry, node.children)) > 1 or len(set(shapes)) < len(shapes) > len(node.children) / 2:
        return True
    records = outline.records(node.lines)[1]
    if len(records) > 1 and all(len(outline.labels(record)) > 1 for record in records):
        return True
    gathering = [child for child in node.children if is_gathering(child.title) or _is_day(child)]
    return any(map(_holds_several, gathering)) and (len(names) < 2 or len(gathering) > 1)


def _shape(node: Node) -> tuple[str, ...]:
    """The names of its parts. Headings with the same parts are entries, in any language."""
    return tuple(map(key_of, outline.labels(node.lines) + [child.title for child in node.children]))


def _is_day(node: Node) -> bool:
    title = split_title(node.title)
    return bool(title.day and not title.words and not title.entry_id)


def _is_entry(node: Node) -> bool:
    """Whether a heading is plainly a lesson: it has an id or a day, or a name of its own and a fix."""
    title = split_title(node.title)
    if title.entry_id or title.day:
        return True
    if _is_part(node):
        return False
    return any(role_of(name) in ADVISING or field_of(name) == "status" for name in _part_names(node))


def _part_names(node: Node) -> list[str]:
    return outline.labels(node.lines) + [child.title for child in node.children if _is_part(child)]


def _is_part(node: Node) -> bool:
    """Whether a heading names a part of a lesson, as "Root cause" does."""
    if _NUMBERED.match(node.title) and not whole_role(_NUMBERED.sub("", node.title, 1)):
        return False
    if outline.is_field(node.title):
        return True
    if node.title.startswith("["):  # a category, as in "[insight] Warm the printer"
        return False
    has_own_fix = any(role_of(label) in ADVISING for label in outline.labels(node.lines))
    return bool(role_of(node.title)) and not has_own_fix and not node.children


def _is_group(node: Node) -> bool:
    """Whether the headings below it are lessons."""
    if split_title(node.title).entry_id or any(role_of(label) in ADVISING for label in outline.labels(node.lines)):
        return False
    if any(outline.is_field(child.title) for child in node.children):
        return False
    lessons = [child for child in node.children if not _is_part(child)]
    if lessons and (_is_day(node) or is_gathering(split_title(node.title).words)):
        return True
    if len(lessons) <= len(node.children) / 2:
        return False
    is_topic = is_short(node.title) and not split_title(node.title).day
    return is_topic or all(map(_is_entry, lessons))


def _gather(node: Node, above: Piece, found: Split) -> None:
    """Takes the lessons in a heading's own text, then those under the headings below it."""
    _loose_text(node, above, found)
    for child in node.children:
        title = split_title(child.title)
        is_bare = _is_day(child) or is_gathering(title.words)
        inner = Piece("", "", title.day or above.day, above.topic if is_bare else _topic(above, title.words))
        if "YYYY" in child.title or (is_legend(child.title) and not title.entry_id and not title.day):
            _leave_out(child, found)
        elif title.entry_id:
            found.pieces.append(_piece(child, above))
        elif child.level == 1 or _is_group(child) or _has_ids(child) or _is_list(child, is_bare):
            _gather(child, inner, found)
        elif outline.text_under(child) or not is_short(title.words):
            found.pieces.append(_piece(child, above))


def _topic(above: Piece, words: str) -> str:
    return f"{above.topic}: {words}" if above.topic else words


def _piece(node: Node, above: Piece) -> Piece:
    """A heading speaks for itself, unless it stands under "Never" or "Anti-patterns"."""
    warns = any(role_of(name) in WARNING for name in above.topic.split(": "))
    return Piece(node.title, outline.text_under(node), above.day, above.topic if warns else "")


def _is_list(node: Node, is_bare: bool) -> bool:
    """Whether a heading only gathers what is written under it: records, a table, or a list of rules on a topic."""
    if node.children:
        return False
    if _rows(node.lines) or len(_records(node.lines)) > 1:
        return True
    if is_gathering(node.title):
        return True
    outside, items = outline.items(node.lines)
    is_topic = is_bare or (is_short(node.title) and not split_title(node.title).day and not _NUMBERED.match(node.title))
    return is_topic and len(items) > 1 and not outline.prose(outside) and not _records(node.lines)


def _records(lines: list[Line]) -> list[list[Line]]:
    """Runs of labelled lines that each tell a lesson."""
    records = outline.records(lines)[1]
    names = [outline.labels(record) for record in records]
    if len(records) > 1 and all(len(each) > 1 for each in names):
        return records
    is_one = any(role_of(label) in (*ADVISING, "story") for each in names for label in each)
    if is_one and all(len(each) == 1 for each in names):
        return records
    return [[line for record in records for line in record]] if is_one else []


def _rows(lines: list[Line]) -> list[list[tuple[str, str]]]:
    """The rows of a table that has ids, or a column of fixes."""
    rows = outline.table_rows(lines)[1]
    return [
        row
        for row in rows
        if re.fullmatch(outline.ID, row[0][1]) or any(cell and role_of(name) in ADVISING for name, cell in row)
    ]


def _loose_text(node: Node, above: Piece, found: Split) -> None:
    """The text between a gathering heading and the first heading below it."""
    rest = node.lines
    texts: list[tuple[str, str]] = []
    if rows := _rows(rest):
        texts = [_row(row) for row in rows]
        rest = outline.table_rows(rest)[0] if len(rows) == len(outline.table_rows(rest)[1]) else rest
    elif records := _records(rest):
        texts = [("", outline.joined(record)) for record in records]
        rest = outline.records(rest)[0]
    else:
        rest, listed = _listed(rest, node.level < 2 and bool(node.children))
        if (
            not listed
            and node.level > 1
            and not node.children
            and len(" ".join(outline.prose(rest))) > MIN_PROSE_LENGTH
        ):
            rest, listed = [], [outline.joined(rest)]
        texts = [("", text) for text in listed]
    lessons = [(heading, text) for heading, text in texts if "YYYY" not in text]
    found.pieces.extend(Piece(heading, text, above.day, above.topic) for heading, text in lessons)
    has_code = any(kind == "code" for _, kind in rest)
    if has_code or outline.prose(rest) or len(lessons) < len(texts):
        found.left_out.append(f'the text under "{node.title}"' if node.level > 1 else "its introduction")


def _row(row: list[tuple[str, str]]) -> tuple[str, str]:
    has_id = re.fullmatch(outline.ID, row[0][1])
    cells = row[1:] if has_id else row
    text = "\n".join(f"**{name}**: {cell}" for name, cell in cells if cell and name != "#")
    if not has_id:
        return "", text
    summaries = [cell for name, cell in cells if field_of(name) == "summary"]
    described = [*summaries, *(cell for _, cell in cells if not read_day(cell)), ""][0]
    return f"[{row[0][1]}] {described}", text


def _listed(lines: list[Line], is_introduction: bool) -> tuple[list[Line], list[str]]:
    """What is left, and the lessons in a list. A list that a line such as "Never do these:" leads in stays whole."""
    outside, items = outline.items(lines)
    paragraphs = outline.prose(outside)
    if any(line.rstrip("* ").endswith((":", "：")) for line in paragraphs):
        return (lines, []) if is_introduction or not items else ([], [outline.joined(lines)])
    texts = []
    for item in items:
        text = "\n".join([bullet(item[0][0]) or "", *(line for line, _ in item[1:])]).strip()
        if len(text.encode(errors="replace")) < MIN_ITEM_LENGTH or text.endswith(":"):
            outside += item
        else:
            texts.append(text)
    return outside, texts


def _leave_out(node: Node, found: Split) -> None:
    """A legend is left out, but entries with an id or a day are often added right below it."""
    entries = [child for child in node.children if any(split_title(child.title)[:2]) and "YYYY" not in child.title]
    found.pieces.extend(_piece(child, Piece("", "")) for child in entries)
    found.left_out.append(f'"{node.title}"')
