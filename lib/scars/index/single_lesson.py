"""Trying a lesson out by itself, before or apart from the workspace's index."""

from __future__ import annotations

import sqlite3

from scars.index import index, lesson_index
from scars.index.indexing import put_lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Lesson, Match


def trial_matcher(lesson: Lesson) -> Callable[[Action], list[Match]]:
    db = sqlite3.connect(":memory:")
    db.executescript(index.SCHEMA)
    put_lesson(db, 1, lesson)
    return lesson_index.matcher(db)
