"""Merging a file that both people and scars write to. Our own lines are settled first; people's go to git."""

from __future__ import annotations

from collections.abc import Callable

from scars.base.records import Record
from scars.lessons.reading import parse_lesson
from scars.lessons.writing import set_fields
from scars.markdown.blocks import get_block, markers, set_block
from scars.markdown.frontmatter import read_front_matter
from scars.markdown.syntax import key_of, line_end, split_lines
from scars.memory.compact import INSIGHTS, log_day
from scars.memory.excerpts import copies, lines_of, without

Sides = list[str]  # base, ours, theirs
Merged = tuple[str, bool]  # the text, and whether it is free of conflicts
TextMerge = Callable[[Sides], Merged]

STATS = ("trigger_count", "success_rate", "first_seen", "last_seen", "outcomes")
LISTS = ("promoted_to", "related_skills")
BLOCKS = ("lessons", "abstract", "session", "seen")
PLACEHOLDER = "scars-settles-this-line"


def merge(path: str, sides: Sides, merge_text: TextMerge) -> Merged:
    """`path` is relative to the workspace. What this settles is only a stand-in until `apply` redraws it."""
    base, ours, theirs = sides
    if path == "memory/system-status.json":
        return ours, True
    is_journal = log_day(path.replace("/archive/", "/"), "memory") or path.startswith(f"memory/{INSIGHTS}/")
    if is_journal and ours.startswith(base) and theirs.startswith(base):
        return _joined(ours, theirs[len(base) :]), True
    if path.startswith("memory/lessons/"):
        return _merge_lesson(sides, merge_text)
    text, clean = merge_text(sides)
    if clean and all(text.count(markers(name)[0]) < 2 for name in BLOCKS):
        return text, True
    return _merge_blocks(_without_expired(sides) if path.endswith("MEMORY.md") else sides, merge_text)


def _joined(ours: str, added: str) -> str:
    """Daily logs only grow, so both sides' lines belong."""
    if ours.endswith(added):
        return ours
    return ours + line_end(ours) * (not ours.endswith("\n")) + added


def _union(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    """What either side added, less what either removed."""
    return [item for item in dict.fromkeys(ours + theirs) if item not in base or (item in ours and item in theirs)]


def _merge_lesson(sides: Sides, merge_text: TextMerge) -> Merged:
    if not all(sides[1:]):
        return merge_text(sides)
    base, ours, theirs = read = [dict(parse_lesson(side, "lesson.md")) for side in sides]
    fuller = max(ours, theirs, key=lambda side: (side["trigger_count"] or 0, side["outcomes"] or 0, _stats(side)))
    settled: Record = {name: fuller[name] for name in STATS}
    settled |= {name: _union(*(side[name] for side in read)) for name in LISTS}  # type: ignore[arg-type]
    keys = [[key_of(key) for key in read_front_matter(side)[0]] for side in sides if side]
    for name, value in settled.items():
        if not _is_in_one_place(key_of(name), keys):
            sides = [_without_field(side, name) for side in sides]
        elif not base[name] == ours[name] == theirs[name]:
            sides = [side and set_fields(side, {name: value}) for side in sides]
    text, clean = _merge_blocks(sides, merge_text)
    merged = dict(parse_lesson(text, "lesson.md"))
    return set_fields(text, {name: value for name, value in settled.items() if merged[name] != value}), clean


def _stats(lesson: Record) -> str:
    return str([lesson[name] for name in STATS])


def _is_in_one_place(key: str, sides: list[list[str]]) -> bool:
    """Whether every side has the field after the same others, or none has it."""
    common = set(sides[0]).intersection(*sides)
    return len({frozenset(keys[: keys.index(key)]) & common if key in keys else None for keys in sides}) == 1


def _without_field(text: str, name: str) -> str:
    marked = text and set_fields(text, {name: PLACEHOLDER})
    return "".join(line for line in split_lines(marked) if PLACEHOLDER not in line)


def _merge_blocks(sides: Sides, merge_text: TextMerge) -> Merged:
    later = {}
    for name in BLOCKS:
        blocks = [get_block(side, name) for side in sides]
        if blocks[0] == blocks[1] == blocks[2]:
            continue
        content = _block(name, [block.split("\n") if block else [] for block in blocks])
        if None in blocks:
            sides, later[name] = [_without_block(side, name) for side in sides], content
        else:
            sides = [set_block(side, name, content) for side in sides]
    text, clean = merge_text(sides)
    for name, content in later.items():
        text = set_block(text, name, content)
    return text, clean


def _block(name: str, sides: list[list[str]]) -> str:
    if name != "lessons":
        return "\n".join(sides[1] or sides[2])
    # Each line ends in its lesson's id, and is kept once even if the two sides word it differently.
    items = {line.rpartition(" (")[2]: line for line in sorted(_union(*sides)) if line.startswith("- ")}
    headings = [line for line in sides[1] or sides[2] if not line.startswith("- ")]
    return "\n".join([*headings, *(items[key] for key in sorted(items))]) if items else ""


def _without_block(text: str, name: str) -> str:
    """Nor the blank line that came with it."""
    end, begin = line_end(text), markers(name)[0]
    text = set_block(text.replace(end * 2 + begin, end + begin, 1), name, "")
    return text.rstrip("\r\n") + end if text.strip() else ""


def _without_expired(sides: Sides) -> Sides:
    """Two janitors that ran on different days have taken out different neighbours."""
    base, ours, theirs = (copies(lines_of(side)) for side in sides)
    dated = [
        checksum for checksum, (entry, *_) in base.items() if entry.priority != "P0" and (entry.date or entry.expire)
    ]
    gone = [{"checksum": each, "copy": 0, "archive": each} for each in dated if each not in ours or each not in theirs]
    return [without(side, gone)[0] for side in sides]
