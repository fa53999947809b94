"""Commands and files that a correction tied to a lesson which does not name them itself (`lesson.linked`)."""

from __future__ import annotations

from scars.base.ids import fingerprint
from scars.index.lookup import lessons_named
from scars.rules.mistakes import family_keys, heeds, pattern_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterator

    from scars.base.records import Action, Lesson, Match
    from scars.log.history import History


def linked_matches(
    db: sqlite3.Connection, history: History, action: Action, root: str
) -> Iterator[tuple[Match, Lesson]]:
    for key in family_keys(action) + pattern_keys(action, root):
        why = [f"corrected before: {key.partition(':')[2]}"]
        for name in history.linked_lessons(fingerprint(key)):
            for lesson in lessons_named(db, name):
                if not _is_heeded(lesson, action):
                    match: Match = {"lesson": lesson["id"], "score": 1.0, "why": why, "sure": True, "exact": True}
                    yield match | {"corrected": True}, lesson


def _is_heeded(lesson: Lesson, action: Action) -> bool:
    mistaken = lesson["exact_command"]
    if not mistaken or action.get("action") != "exec":
        return False
    return heeds(action["text"], mistaken, " ".join(lesson["checklist"]))
