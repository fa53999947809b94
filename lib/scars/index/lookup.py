"""Looking lessons up in the index. Their records lack `body`, and their text is redacted."""

from __future__ import annotations

import json
import os

from scars.base import ScarsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from typing import Any

    from scars.base.records import Lesson
    from scars.workspace.workspace import Workspace

SELECT = "SELECT record, id IN (SELECT id FROM superseded) FROM lessons"


def lessons_where(db: sqlite3.Connection, condition: str = "true", *values: object) -> list[Lesson]:
    """By id. A lesson that another names under `supersedes` is retired, whatever its own file says."""
    lessons: list[Lesson] = []
    for record, superseded in db.execute(f"{SELECT} WHERE {condition}", values):
        lessons.append(json.loads(record))
        if superseded:
            lessons[-1]["state"] = "retired"
    return sorted(lessons, key=lambda lesson: (lesson["id"], lesson["path"]))


def lessons_named(db: sqlite3.Connection, lesson_id: str) -> list[Lesson]:
    return lessons_where(db, "id = ? COLLATE NOCASE", lesson_id)


def lessons_keyed(db: sqlite3.Connection, prefix: str) -> list[Lesson]:
    """Those whose `pattern_key` starts with the prefix."""
    return lessons_where(db, "pattern_key BETWEEN ? AND ?", prefix, f"{prefix}\U0010ffff")


def lessons_meant(db: sqlite3.Connection, lesson_id: str) -> list[Lesson]:
    """What a person may mean by an id, in any letter case, or by the end of one."""
    return lessons_named(db, lesson_id) or lessons_where(db, "instr(upper(id) || '$', ?)", f"-{lesson_id.upper()}$")


def one_lesson(db: sqlite3.Connection, lesson_id: str) -> Lesson:
    found = lessons_meant(db, lesson_id)
    if not found:
        raise ScarsError(f"no lesson has the id {lesson_id}; `scars lessons` lists them")
    if len(found) > 1:
        paths = ", ".join(lesson["path"] for lesson in found[:5])
        raise ScarsError(f"{lesson_id} names more than one lesson ({paths}); give each an id of its own")
    return found[0]


def superseded_files(db: sqlite3.Connection) -> set[int]:
    select = "SELECT lessons.file_id FROM superseded CROSS JOIN lessons ON lessons.id = superseded.id COLLATE NOCASE"
    return {file_id for (file_id,) in db.execute(select)}


def project_lessons(db: sqlite3.Connection, columns: str) -> list[Any]:
    """Some columns of each lesson that is not personal. Far quicker than decoding every record."""
    return db.execute(f"SELECT {columns} FROM lessons WHERE path NOT LIKE '/%'").fetchall()


def count_by_state(db: sqlite3.Connection) -> dict[str, int]:
    counts = dict(db.execute("SELECT state, count(*) FROM lessons GROUP BY state"))
    return {state: counts.get(state, 0) for state in ("confirmed", "draft", "retired")}


def unreadable_files(db: sqlite3.Connection) -> list[str]:
    return [problem for (problem,) in db.execute("SELECT problem FROM files WHERE problem NOT NULL ORDER BY 1")]


def unreadable_lesson_files(db: sqlite3.Connection) -> list[str]:
    query = "SELECT problem FROM files WHERE problem NOT NULL AND layer = 'lessons' ORDER BY 1"
    return [problem for (problem,) in db.execute(query)]


def is_personal(lesson: Lesson) -> bool:
    return os.path.isabs(lesson["path"])


def lesson_file(ws: Workspace, lesson: Lesson) -> str:
    return lesson["path"] if is_personal(lesson) else ws.path(lesson["path"])
