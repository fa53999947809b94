"""Trying a lesson out by itself, before or apart from the workspace's index."""

from __future__ import annotations

import sqlite3

from scars.index import index, lesson_index
from scars.index.exact_matches import exact_matches
from scars.index.indexing import put_lesson
from scars.rules.session import SessionFacts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Lesson, Match


def matcher_for(lesson: Lesson, root: str = "/project") -> Callable[[Action], list[Match]]:
    db = sqlite3.connect(":memory:")
    db.executescript(index.SCHEMA)
    put_lesson(db, 1, lesson)
    return workspace_matcher(db, root)


def workspace_matcher(db: sqlite3.Connection, root: str) -> Callable[[Action], list[Match]]:
    """For an example: an action by itself, with no session before it and nothing from the log."""
    by_words = lesson_index.matcher(db)

    def matches(action: Action) -> list[Match]:
        exact = exact_matches(db, action, root, lambda: SessionFacts(root))
        return [match for match, _ in exact] + by_words(action)

    return matches
