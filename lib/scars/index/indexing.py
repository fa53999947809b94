"""Reading one changed file into the index."""

from __future__ import annotations

import json
import os

from scars.base import ScarsError
from scars.base.files import read_clean
from scars.index import lesson_index, passage_index, rule_index
from scars.index.sweep import layer_of
from scars.lessons.reading import parse_lesson
from scars.privacy.redact import redact
from scars.workspace.cache import transaction

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Lesson
    from scars.workspace.workspace import Workspace

MAX_LESSON_BYTES = 1 << 20
MAX_SEARCHED_BYTES = 16 << 20


def reindex(
    ws: Workspace, db: sqlite3.Connection, folder: str, name: str, version: str | None, *, in_bulk: bool = False
) -> None:
    """`version` is None for a file that is gone. `in_bulk` leaves a lesson's passages to `split_the_rest`."""
    row = db.execute("SELECT id, version FROM files WHERE folder = ? AND name = ?", (folder, name)).fetchone()
    if row:
        if row[1] == version:  # another process was quicker
            return
        _drop(db, row[0])
    if version is None:
        return
    path = os.path.join(folder, name)
    layer = layer_of(ws, path)
    added = db.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, NULL)", (folder, name, version, layer))
    file_id = added.lastrowid or 0
    if layer is None:
        return
    shown_path = _shown(ws, path)
    try:
        text = redact(read_clean(path, MAX_LESSON_BYTES if layer == "lessons" else MAX_SEARCHED_BYTES))
        lesson = parse_lesson(text, shown_path) if layer == "lessons" and text.strip() else None
    except (OSError, ScarsError) as error:
        db.execute("UPDATE files SET problem = ? WHERE id = ?", (str(error), file_id))
        return
    if lesson:
        put_lesson(db, file_id, lesson)
    if lesson and lesson["state"] != "confirmed":
        return
    if lesson and in_bulk:
        db.execute("INSERT INTO unsplit VALUES (?)", (file_id,))
    else:
        passage_index.put(db, file_id, shown_path, layer, text)


def split_the_rest(ws: Workspace, db: sqlite3.Connection) -> None:
    """Make the lessons searchable that have so far been read only to apply them."""
    with transaction(db):
        rows = db.execute("SELECT id, folder, name FROM unsplit JOIN files ON id = file_id").fetchall()
        for file_id, folder, name in rows:
            path = os.path.join(folder, name)
            try:
                text = redact(read_clean(path, MAX_LESSON_BYTES))
            except (OSError, ScarsError):  # it has changed since, which the next sweep notices
                continue
            passage_index.put(db, file_id, _shown(ws, path), "lessons", text)
        db.execute("DELETE FROM unsplit")


def _shown(ws: Workspace, path: str) -> str:
    return path if ws.bare else ws.relative(path)


def put_lesson(db: sqlite3.Connection, file_id: int, lesson: Lesson) -> None:
    record = json.dumps({key: value for key, value in lesson.items() if key != "body"})
    about = (lesson["id"], lesson["path"], lesson["state"], lesson["priority"], lesson["pattern_key"])
    row = (file_id, *about, json.dumps(lesson["promoted_to"]), record)
    db.execute("INSERT INTO lessons VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?)", row)
    if lesson["state"] == "confirmed":
        db.executemany("INSERT INTO superseded VALUES (?, ?)", [(file_id, old) for old in lesson["supersedes"]])
    lesson_index.put(db, file_id, lesson)
    rule_index.put(db, file_id, lesson)


def _drop(db: sqlite3.Connection, file_id: int) -> None:
    lesson_index.drop(db, file_id)
    rule_index.drop(db, file_id)
    passage_index.drop(db, file_id)
    db.execute("DELETE FROM lessons WHERE file_id = ?", (file_id,))
    db.execute("DELETE FROM superseded WHERE file_id = ?", (file_id,))
    db.execute("DELETE FROM unsplit WHERE file_id = ?", (file_id,))
    db.execute("DELETE FROM files WHERE id = ?", (file_id,))
