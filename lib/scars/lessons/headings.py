"""What a heading is, by its words and what lies under it: a lesson, a part of one, or a group of them."""

from __future__ import annotations

import re

from scars.lessons import outline
from scars.lessons.loose_text import lesson_forms, lesson_rows
from scars.lessons.outline import Node, split_title
from scars.lessons.vocabulary import ADVISING, field_of, is_gathering, is_short, role_of, whole_role
from scars.markdown.syntax import key_of

_NUMBERED = re.compile(r"\W*(\w+ ?)?#?\d+ ?[.:：)—–-]")  # "Lesson 2: ...", "3. ..."
_FRAMING = ("summary", "overview", "context", "background")  # these may stand before several lessons


def has_ids(node: Node) -> bool:
    """The template's ids. `[PROJ-12]` in a write-up's heading is a ticket."""
    ids = [split_title(node.title).entry_id or "", *(row[0][1] for row in outline.table_rows(node.lines)[1])]
    if any(each.upper().startswith(("LRN-", "ERR-", "FEAT-", "FR-")) for each in ids):
        return True
    return any(map(has_ids, node.children))


def is_write_up(root: Node) -> bool:
    """One problem and its fix, whatever the file is called."""
    roles = {role_of(child.title) for child in root.children if not is_gathering(child.title)}
    if roles.isdisjoint(ADVISING) or any(map(_is_entry, root.children)):
        return False
    has_story = any(whole_role(child.title) == "story" for child in root.children)
    return has_story or (bool(root.title) and not mentions_lessons(root.title))


def mentions_lessons(title: str) -> bool:
    return is_gathering(title) or any(map(is_gathering, title.split()))


def holds_several(node: Node) -> bool:
    """Whether its headings are lessons, each complete in itself, and not the parts of one."""
    names = [child.title for child in node.children if not _is_entry(child) and not is_gathering(child.title)]
    if any(role_of(name) in (*ADVISING, "story") and key_of(name) not in _FRAMING for name in names):
        return False
    if any(role_of(label) in ADVISING for label in outline.labels(node.lines)):
        return False
    shapes = [shape for shape in map(_shape, node.children) if len(shape) > 1]
    shapes_repeat = len(set(shapes)) < len(shapes) and len(shapes) > len(node.children) / 2
    if shapes_repeat or sum(map(_is_entry, node.children)) > 1:
        return True
    forms = outline.forms(node.lines)[1]
    if len(forms) > 1 and all(len(outline.labels(form)) > 1 for form in forms):
        return True
    gathering = [child for child in node.children if is_gathering(child.title) or is_day(child)]
    return any(map(holds_several, gathering)) and (len(names) < 2 or len(gathering) > 1)


def _shape(node: Node) -> tuple[str, ...]:
    """The names of its parts. Headings with the same parts are entries, in any language."""
    return tuple(map(key_of, outline.labels(node.lines) + [child.title for child in node.children]))


def is_day(node: Node) -> bool:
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


def is_group(node: Node) -> bool:
    """Whether the headings below it are lessons."""
    if split_title(node.title).entry_id or any(role_of(label) in ADVISING for label in outline.labels(node.lines)):
        return False
    if any(outline.is_field(child.title) for child in node.children):
        return False
    lessons = [child for child in node.children if not _is_part(child)]
    if lessons and is_bare(node):
        return True
    if len(lessons) <= len(node.children) / 2:
        return False
    is_topic = is_short(node.title) and not split_title(node.title).day
    return is_topic or all(map(_is_entry, lessons))


def is_bare(node: Node) -> bool:
    """Whether it says nothing of a subject: "Log", or a day."""
    return is_day(node) or is_gathering(split_title(node.title).words)


def is_list(node: Node) -> bool:
    """Whether it only gathers what is written under it: records, a table, or a list of rules on a topic."""
    if node.children:
        return False
    if is_gathering(node.title):
        return True
    if lesson_rows(node.lines):
        return is_bare(node) or not outline.prose(outline.table_rows(node.lines)[0])
    forms = lesson_forms(node.lines)
    if forms:
        return len(forms) > 1 and (is_bare(node) or not outline.prose(outline.forms(node.lines)[0]))
    outside, items = outline.items(node.lines)
    is_topic = is_short(node.title) and not split_title(node.title).day and not _NUMBERED.match(node.title)
    return (is_bare(node) or is_topic) and len(items) > 1 and not outline.prose(outside)
