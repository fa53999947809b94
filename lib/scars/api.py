"""The Python API, on the same functions as the commands. `root` names the workspace, else it is the nearest."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypedDict, cast

from scars.base import ScarsError
from scars.base.actions import checked_action
from scars.base.ids import new_id
from scars.index.index import open_index
from scars.index.lookup import lesson_file, lessons_named, one_lesson
from scars.log.history import open_history
from scars.remind.rank import rank
from scars.remind.scan import scanner
from scars.workspace.cache import close_caches, healed
from scars.workspace.workspace import Workspace, open_workspace, require_project

__all__ = ["LessonMatch", "LessonStats", "ScarsError", "detect_and_log", "scan_lessons", "update_stats"]

Root = str | os.PathLike[str] | None


class LessonMatch(TypedDict):
    lesson: str
    title: str
    path: str
    priority: str
    checklist: list[str]
    advice: str
    score: float
    why: list[str]
    pause: bool


class LessonStats(TypedDict):
    lesson: str
    trigger_count: int
    successes: int
    failures: int
    success_rate: float | None
    first_seen: str | None
    last_seen: str | None
    level: str


@contextmanager
def _opened(root: Root) -> Iterator[Workspace]:
    ws = open_workspace(os.fspath(root) if root else None)
    try:
        yield ws
    finally:
        close_caches(ws)


def _words(keywords: Iterable[str] | None) -> list[str]:
    return [keywords] if isinstance(keywords, str) else list(keywords or ())


def scan_lessons(
    keywords: Iterable[str] | None = None,
    action_type: Literal["prompt", "exec", "write", "read", "other"] | None = None,
    target: str | None = None,
    *,
    root: Root = None,
) -> list[LessonMatch]:
    """The lessons that apply to an action, best first. It logs nothing."""
    words = _words(keywords)
    given = {"action": action_type or None, "text": " ".join(words), "target": target or None, "keywords": words}
    action = checked_action(given)
    with _opened(root) as ws:
        scanned = healed(ws, lambda: scanner(ws)(action))
        ranked = rank(scanned, ws.settings["settings"]["maxDisplayLessons"], 0, float)
    return cast(list[LessonMatch], ranked["matches"])


def detect_and_log(text: str, keywords: Iterable[str] | None = None, *, root: Root = None) -> Path | None:
    """Record a user's message if it is a correction or a feature request, and return the file that holds it.

    A correction becomes a draft, which fires on `keywords` once it is confirmed. Each call is its own session.
    """
    from scars.learn.learn import take_in  # a program that only scans loads none of the learning
    from scars.learn.triggers import triggers

    action = checked_action({"id": new_id(), "session": f"api-{new_id()}", "text": text})
    with _opened(root) as ws:
        found = [trigger | {"keywords": _words(keywords)} for trigger in triggers(require_project(ws), [action])]
        for event in healed(ws, lambda: take_in(ws, found)):
            if event["type"] == "capture.filed":
                return Path(ws.in_memory("lessons", event["file"]))
            if lessons := lessons_named(open_index(ws), event.get("lesson", "")):
                return Path(lesson_file(ws, lessons[0]))
    return None


def update_stats(id: str, success: bool = True, *, root: Root = None) -> LessonStats:
    """Log one outcome, bring the lesson's stats lines up to date, and return its stats."""
    from scars.apply.apply import apply
    from scars.learn import teach
    from scars.log.append import append

    with _opened(root) as ws:
        lesson = healed(ws, lambda: one_lesson(open_index(ws), id))
        append(ws, [teach.outcome(lesson, success)])
        if problems := healed(ws, lambda: apply(ws)):
            raise ScarsError("the outcome is logged, but " + "; ".join(problems))
        return cast(LessonStats, open_history(ws).stats_of(lesson["id"]))
