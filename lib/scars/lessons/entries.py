"""The lessons within a file of several that lies in lessons/ as it is, without having been imported."""

from __future__ import annotations

from scars.lessons.reading import parse_lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson

MAX_ENTRIES = 500
# A file with any of these speaks of itself as one lesson.
_OF_ONE_LESSON = (
    "keywords",
    "rule",
    "commands",
    "paths",
    "patterns",
    "origin",
    "description",
    "symptoms",
    "imported_from",
)


def lessons_within(lesson: Lesson) -> list[Lesson]:
    """Empty for a file that is one lesson."""
    if any(lesson.get(key) for key in _OF_ONE_LESSON):
        return []
    if lesson["body"].count("#") < 2 and "**" not in lesson["body"] and "\n- " not in lesson["body"]:
        return []  # a plain note
    from scars.lessons.learnings import read_entry  # a lesson that scars wrote never gets this far
    from scars.lessons.splitting import split

    several = split(lesson["body"], lesson["path"])
    found = []
    for entry in map(read_entry, several.pieces[:MAX_ENTRIES] if several else []):
        found.append(parse_lesson(f"# {' '.join(entry.headline.split())}\n\n{entry.text}", "entry.md"))
    return found
