"""The lessons in text that has no heading for each: rows of a table, runs of labelled lines, items of a list."""

from __future__ import annotations

import re

from scars.lessons import outline
from scars.lessons.outline import Line, Node
from scars.lessons.vocabulary import ADVISING, field_of, role_of
from scars.markdown.dates import read_day
from scars.markdown.syntax import bullet

MIN_ITEM_LENGTH = 12  # bytes; "None yet." is no lesson
MIN_PROSE_LENGTH = 60  # nor is "(Add entries here as they come up.)"
_PLACEHOLDER = re.compile(r"(?m)^\W*(\w{1,8}[*:： ]*[:：-][\W]*)?YYYY")


def is_template(text: str) -> bool:
    """Whether a placeholder stands for its date or id. A lesson may well say "Write dates as YYYY-MM-DD"."""
    return "YYYY" in text and bool(_PLACEHOLDER.search(text))


def lessons_in(node: Node) -> tuple[list[tuple[str, str]], bool]:
    """Those in a heading's own lines, each as a heading (mostly "") and a text; and whether anything is left over."""
    rows = lesson_rows(node.lines)
    forms = lesson_forms(node.lines)
    if rows:
        found = [_row(row) for row in rows]
        outside, every_row = outline.table_rows(node.lines)
        rest = outside if len(rows) == len(every_row) else node.lines
    elif forms:
        found = [("", outline.joined(form)) for form in forms]
        rest = outline.forms(node.lines)[0]
    else:
        rest, texts = _listed(node.lines, is_introduction=node.level < 2 and bool(node.children))
        is_all_of_a_section = not texts and node.level > 1 and not node.children
        if is_all_of_a_section and len(" ".join(outline.prose(rest))) > MIN_PROSE_LENGTH:
            rest, texts = [], [outline.joined(rest)]
        found = [("", text) for text in texts]
    lessons = [(heading, text) for heading, text in found if not is_template(text)]
    has_code = any(kind == "code" for _, kind in rest)
    return lessons, has_code or bool(outline.prose(rest)) or len(lessons) < len(found)


def lesson_forms(lines: list[Line]) -> list[list[Line]]:
    """Runs of labelled lines that each tell a lesson."""
    forms = outline.forms(lines)[1]
    names = [outline.labels(form) for form in forms]
    if len(forms) > 1 and all(len(each) > 1 for each in names):
        return forms
    is_one = any(role_of(label) in (*ADVISING, "story") for each in names for label in each)
    if is_one and all(len(each) == 1 for each in names):
        return forms
    return [[line for form in forms for line in form]] if is_one else []


def lesson_rows(lines: list[Line]) -> list[list[tuple[str, str]]]:
    """The rows of a table that has ids, or a column of fixes."""
    return [row for row in outline.table_rows(lines)[1] if _has_id_or_fix(row)]


def _has_id_or_fix(row: list[tuple[str, str]]) -> bool:
    return bool(re.fullmatch(outline.ID, row[0][1])) or any(cell and role_of(name) in ADVISING for name, cell in row)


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
