"""A lesson's body → its sections, each with what it is for: the story, the fix, an aside."""

from __future__ import annotations

from functools import lru_cache

from scars.lessons.vocabulary import ADVISING, FIELDS, WARNING, field_of, is_short, role_of, whole_role
from scars.markdown.syntax import bullet, classified, heading, key_of, labelled

FACTS = ("id", "date", "priority", "status", "area", "tags", "keywords", "type", "category", "patternkey")
_LABEL_LEVEL = 7  # below any heading


class Section:
    """The text under a heading or after a label. `role` is one of language/*/lessons.txt, "fact", or "" if unknown.

    `top` numbers the outermost heading or label that the section lies under. It is 0 for the opening text.
    """

    __slots__ = ("label", "level", "lines", "role", "top")

    def __init__(self, label: str, level: int, role: str, top: int) -> None:
        self.label, self.level, self.role, self.top = label, level, role, top
        self.lines: list[str] = []

    @property
    def name(self) -> str:
        return field_of(self.label)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def label_in(line: str) -> tuple[str, str] | None:
    """The label that opens a line, and the rest: `**Fix:** text`, `**Fix**`, or a known word: `- Fix: text`."""
    if line.startswith(("  ", "\t")):
        return None
    pair = labelled(line)
    if pair:
        return pair if is_short(pair[0].partition("(")[0]) else None
    text = line.strip()
    if text.startswith("**") and text.endswith("**") and whole_role(text):
        return text.strip("*"), ""
    if ":" not in text[:40] and "：" not in text[:40]:
        return None
    label, _, rest = (bullet(line) or text).replace("：", ":", 1).partition(":")
    is_known = whole_role(label) in (*ADVISING, "story") or key_of(label) in FIELDS
    is_known = is_known or (bullet(line) is not None and role_of(label) in (*ADVISING, "story"))
    is_code = "`" in label or "*" in label or rest.startswith(("/", ":"))
    return (label, rest.strip()) if is_known and not is_code else None


@lru_cache(4)  # a body is read for its fields, and then for its profile
def sections_of(body: str) -> list[Section]:
    """In order. A section takes the role of the heading that it lies under, unless its own name says otherwise."""
    found = [Section("", 0, "", 0)]
    above: list[Section] = []  # the headings that are open
    in_item = False  # the current section began in a list item
    for line, kind in classified(body.split("\n")):
        if kind != "prose":
            if kind == "code":
                found[-1].lines.append(line)
            continue
        level, title = heading(line)
        pair = None if level else label_in(line)
        if level:
            above = [each for each in above if each.level < level]
            found.append(_section(title if level > 1 else "", level, above, found))
            if level > 1:
                above.append(found[-1])
        elif pair and _opens_section(pair[0], line, above):
            found.append(_section(pair[0], _LABEL_LEVEL, above, found))
            found[-1].lines.append(pair[1])
        elif line.strip() == "---":
            found.append(_section("", _LABEL_LEVEL, above, found))
        elif _ends_label(line, found[-1], in_item):
            found.append(_section("", _LABEL_LEVEL, above, found))
            found[-1].lines.append(line)
        else:
            found[-1].lines.append(line)
            continue
        in_item = bool(pair) and bullet(line) is not None
    return found


def _opens_section(label: str, line: str, above: list[Section]) -> bool:
    """In a list of advice, a bold lead such as `- **Error handling:**` is part of the advice."""
    in_advice = bool(above) and above[-1].role in ADVISING
    if in_advice and bullet(line) is not None:
        return whole_role(label) in ("story", "aside", *WARNING)
    return True


def _ends_label(line: str, current: Section, in_item: bool) -> bool:
    """A fact is one line, and a labelled list item ends at the next item."""
    if current.role == "fact" and current.level == _LABEL_LEVEL:
        return bool(current.text and line.strip())
    return in_item and not line.startswith((" ", "\t")) and bullet(line) is not None


def _section(label: str, level: int, above: list[Section], found: list[Section]) -> Section:
    inherited = above[-1].role if above else ""
    top = len(found) if label else 0
    if above:
        top = above[0].top
    if field_of(label) in FACTS:
        return Section(label, level, "fact", top)
    if inherited in WARNING:
        return Section(label, level, inherited, top)
    if inherited in ADVISING:
        own = whole_role(label.partition("(")[0].partition(":")[0].partition(" - ")[0])
        return Section(label, level, inherited if own in ("", *ADVISING) else own, top)
    return Section(label, level, role_of(label) or inherited, top)
