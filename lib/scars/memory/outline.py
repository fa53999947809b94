"""A daily log → its headings, paragraphs and bullets, without what a program put there."""

from __future__ import annotations

import re
from collections.abc import Iterator

from scars.markdown.frontmatter import indent_of, locate
from scars.markdown.leads import ITEM, PARAGRAPH
from scars.markdown.syntax import bullet, classified, heading, plain_spacing
from scars.memory.lifetimes import MARKER

MAX_WRAPPED_LINES = 20
RULE = re.compile(r"\s*([-*_])(?: ?\1){2,}\s*")
DIVIDER = 2, ""  # a rule closes every section below the title
# "Last updated: 2026-12-08 21:00" in any language, and any line that is all in italics.
FOOTER = re.compile(r"[*_]*[^:：]{1,30}[:：][*_ ]*\d{4}-\d\d-\d\d[\w :+./()-]{0,25}[*_]*|([*_])[^*_].*\1")
CHAT_DUMP = "- **Session Key**:"  # how OpenClaw begins the copy of a chat that it saves on a reset


def blocks(log: str) -> Iterator[tuple[int, str]]:
    """Each one unwrapped, with its depth."""
    held: list[str] = []
    depth = 0
    for line in [*_written_lines(log), ""]:
        level, title = heading(line)
        item = bullet(line)
        is_text = line.strip()[:1] not in ("", "|") and not RULE.fullmatch(line)
        wraps = is_text and not level and not item and (line[0].islower() or line[0].isspace())
        if held and (not wraps or len(held) > MAX_WRAPPED_LINES):
            yield depth, " ".join(held)
            held = []
        if RULE.fullmatch(line):
            yield DIVIDER
        if not is_text or (
            not item and not held and FOOTER.fullmatch(line.strip()) and not line.endswith((":*", ":_"))
        ):
            continue
        if not held:
            depth = level or (ITEM + indent_of(line) if item else PARAGRAPH)
        held.append(title or item or line.strip())


def _written_lines(log: str) -> Iterator[str]:
    """A blank line stands for each line of code, of a comment and of a block that a program has marked as its own."""
    log = plain_spacing(log)
    if CHAT_DUMP in log[:300]:
        return
    front_matter = locate(log)
    in_block = False
    if front_matter:
        log = log[front_matter[1] :]
    for line, kind in classified(log.split("\n")):
        marker = kind == "comment" and MARKER.match(line)
        if marker:
            in_block = marker[1].lower() != "end"
        elif kind == "prose" and 0 < heading(line)[0] <= 2:  # the end of a block whose closing marker was lost
            in_block = False
        yield line if kind == "prose" and not in_block else ""
