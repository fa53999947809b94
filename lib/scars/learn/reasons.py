"""Whether a correction is about something else than the lesson that covers its command or file."""

from __future__ import annotations

from scars.base.errors import ScarsError
from scars.base.files import read_clean
from scars.index.lookup import lesson_file
from scars.learn.same_reason import is_other_reason
from scars.lessons.reading import parse_lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson
    from scars.workspace.workspace import Workspace


def has_other_reason(ws: Workspace, correction: Event, lesson: Lesson) -> bool:
    """The index keeps no lesson's body, which is where most of them say why."""
    try:
        whole = lesson if "body" in lesson else parse_lesson(read_clean(lesson_file(ws, lesson)), lesson["path"])
    except (OSError, ScarsError):  # it has changed since it was indexed
        return False
    return is_other_reason(correction, whole)
