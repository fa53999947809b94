"""Markdown → the passages that a search can return."""

from __future__ import annotations

import re
from functools import lru_cache

from scars.markdown.frontmatter import indent_of, locate
from scars.markdown.leads import ITEM, PARAGRAPH, clause, joined, lead_of, reversal_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Line = tuple[int, str]

MAX_CHARS = 320
# The front-matter fields that say something; the others are ids, dates and counts.
TELLING_FIELDS = ("title", "description", "summary", "context", "checklist")
KEYWORD_FIELDS = ("keywords", "tags")
SENTENCE_ENDS = (". ", "! ", "? ", "; ", "。", "！", "？", "；")
LOG_LABEL = re.compile(r"\d\d:\d\d [A-Z][a-z]+: ")
MARKER = r"(?:[-*+]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?"


def split_passages(markdown: str) -> Iterator[tuple[int, str, str]]:
    """The line and text of each list item, table row and paragraph, cut to MAX_CHARS.

    A passage begins with the words above it that it would be misread without. With it comes what else it is
    found by: its heading, and for the first one the file's keywords.
    """
    markdown = markdown.removeprefix("\ufeff")
    lines = list(enumerate(markdown.split("\n"), 1))
    span = locate(markdown)
    fields = []
    if span:
        end = markdown.count("\n", 0, span[1]) + 1
        fields = list(_field_values(lines[1 : end - 1]))
        if fields:
            lines = lines[end:]
    keywords = " ".join(value for key, _, value in fields if key in KEYWORD_FIELDS)[:MAX_CHARS]
    for key, number, value in fields:
        if key in TELLING_FIELDS:
            yield from ((line, text, "") for line, text in pieces([(number, value)]))
    body = _visible(_without_our_blocks(lines))
    for block, lead, heading in _with_leads(_blocks(body)):
        for line, text in _labelled(pieces(block, lead), block[0][1]):
            yield line, text, f"{heading} {keywords}"
            keywords = ""


def _labelled(parts: Iterator[Line], first_line: str) -> Iterator[Line]:
    """Each piece of a daily log's long bullet says when, and whether it was asked or concluded."""
    label = LOG_LABEL.match(first_line)
    for at, (line, text) in enumerate(parts):
        yield line, f"{label[0]}… {text}" if label and at else text


def pieces(block: Iterable[Line], lead: str = "") -> Iterator[Line]:
    """Lines joined and cut again, at the end of a sentence where there is one; each with the line where it starts."""
    held, first = "", 0
    opening = ""  # of a sentence that says no, and was cut in two
    for number, line in block:
        if not held:
            first = number
        carried = len(held)
        text = " ".join(f"{held} {line}".split())
        start = 0
        while len(text) - start > (room := MAX_CHARS - len(lead + opening)):
            end = start + _cut(text[start : start + room + 1], room)
            piece = opening + text[start:end].strip()
            yield first, lead + piece
            opening = _opening(piece)
            start = end
            if start >= carried:
                first = number
        held = text[start:].strip()
    if any(map(str.isalnum, held)):
        yield first, lead + opening + held


def _cut(text: str, room: int) -> int:
    sentence = max(text.rfind(end, 0, room) for end in SENTENCE_ENDS) + 1
    word = text.rfind(" ")
    return next((place for place in (sentence, word) if place > room // 3), room)


def _opening(piece: str) -> str:
    unfinished = re.split(r"[.!?](?: |$)|[。！？]", piece)[-1]
    if reversal_at(unfinished) is None:
        return ""
    return clause(unfinished).rstrip("…") + "… "


def _field_values(lines: list[Line]) -> Iterator[tuple[str, int, str]]:
    key = ""
    for number, line in lines:
        value = line.strip()
        if field := re.match(r"([\w-]+):(?:\s+|$)", value):
            key = field[1].lower()
            value = value[field.end() :]
        elif item := re.match(MARKER, value):
            value = value[item.end() :]
        if key:
            yield key, number, value.strip('"')


def _without_our_blocks(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    start = None
    for number, line in lines:
        if line.lstrip().startswith("<!-- scars:begin "):
            start = len(kept)
        elif line.lstrip().startswith("<!-- scars:end ") and start is not None:
            del kept[start:]
            start = None
        kept.append((number, line))
    return kept


def _visible(lines: list[Line]) -> Iterator[tuple[int, str, bool]]:
    """Lines without comments, and whether each is code. A comment that is never closed hides nothing."""
    last_closing = max((number for number, line in lines if "-->" in line and "<!--" not in line), default=0)
    fence, in_comment = "", False
    for number, indented in lines:
        line = indented.strip()
        indentation = indented[: len(indented) - len(indented.lstrip())]
        if in_comment:
            _, closed, line = line.partition("-->")
            in_comment = not closed
        if fence and line.startswith(fence):
            fence = ""
            yield number, "", True
        elif fence:
            yield number, indentation + line, True
        elif line.startswith(("```", "~~~")) and "`" not in line.lstrip("`"):
            fence = line[: len(line) - len(line.lstrip(line[0]))]
            yield number, "", True
        else:
            line, opened = _uncommented(line, closes_later=number < last_closing)
            in_comment |= opened
            yield number, indentation + line.strip(), False


def _uncommented(line: str, closes_later: bool) -> tuple[str, bool]:
    kept, start = [], 0
    while (opening := line.find("<!--", start)) >= 0:
        if line.endswith("`", 0, opening):
            kept.append(line[start : opening + 4])
            start = opening + 4
        elif (closing := line.find("-->", opening)) >= 0:
            kept.append(line[start:opening])
            start = closing + 3
        elif closes_later:
            return "".join([*kept, line[start:opening]]), True
        else:
            break
    return "".join([*kept, line[start:]]), False


def _blocks(lines: Iterable[tuple[int, str, bool]]) -> Iterator[tuple[int, list[Line]]]:
    """Each heading, paragraph, item, row and piece of code, with its depth."""
    block: list[Line] = []
    depth = 0
    opener = re.compile(rf"(#{{1,6}})\s+|({MARKER})|(?=\|)")
    for number, indented, code in lines:
        line, opens = indented.strip(), None
        if not code:
            line = line.lstrip("> ")
            opens = opener.match(line)
        if block and (opens or not line):
            yield depth, block
            block = []
        if opens and opens[1]:
            yield len(opens[1]), [(number, line[opens.end() :].rstrip("# ")[:MAX_CHARS])]
        elif line.strip("-=*_|: "):
            if not block:
                is_below_prose = opens or code or indented[0].isspace()
                depth = ITEM + indent_of(indented.expandtabs(4)) if is_below_prose else PARAGRAPH
            block.append((number, line[opens.end() :] if opens else line))
    if block:
        yield depth, block


def _with_leads(blocks: Iterable[tuple[int, list[Line]]]) -> Iterator[tuple[list[Line], str, str]]:
    """Each block with the words above it that it needs, and its heading."""
    parents: list[tuple[int, list[Line]]] = []
    heading = ""
    for depth, block in blocks:
        while parents and parents[-1][0] >= depth:
            parents.pop()
        lead = joined([_lead(level, tuple(lines)) for level, lines in parents])
        parents.append((depth, block))
        if depth >= PARAGRAPH:
            yield block, lead, heading
            continue
        heading = block[0][1]
        # "Cause" only labels what follows; a longer heading is a statement of its own.
        if len(heading.split()) > 2 or (len(heading) > 5 and not heading.isascii()):
            yield block, lead, ""


@lru_cache(16)
def _lead(depth: int, block: tuple[Line, ...]) -> str:
    return lead_of(depth, " ".join(line for _, line in block))
