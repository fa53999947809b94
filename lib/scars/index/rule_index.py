"""Which lessons' rules an action might break."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Lesson
    from scars.rules.scene import Scene

SCHEMA = """
CREATE TABLE rule_keys (key TEXT, needle TEXT, file_id INTEGER, PRIMARY KEY (key, needle, file_id)) WITHOUT ROWID;
CREATE INDEX rule_keys_by_file ON rule_keys (file_id)
"""
_ASKS_ABOUT_THE_SESSION = "session:"


def put(db: sqlite3.Connection, file_id: int, lesson: Lesson) -> None:
    from scars.rules.filing import needs_session, rule_keys

    rule = lesson["rule"]
    if not rule or lesson["state"] == "retired":
        return
    keys = rule_keys(rule)
    if needs_session(rule):
        keys.append((_ASKS_ABOUT_THE_SESSION, ""))
    db.executemany("INSERT OR IGNORE INTO rule_keys VALUES (?, ?, ?)", [(*key, file_id) for key in keys])


def drop(db: sqlite3.Connection, file_id: int) -> None:
    db.execute("DELETE FROM rule_keys WHERE file_id = ?", (file_id,))


def has_rules_at(db: sqlite3.Connection, moment: str) -> bool:
    query = "SELECT 1 FROM rule_keys WHERE key >= ? AND key < ? LIMIT 1"
    return bool(db.execute(query, (f"{moment}:", f"{moment};")).fetchone())


def has_session_rules(db: sqlite3.Connection) -> bool:
    return has_rules_at(db, _ASKS_ABOUT_THE_SESSION.removesuffix(":"))


def candidates(db: sqlite3.Connection, scene: Scene) -> list[int]:
    """Their file ids."""
    from scars.rules.filing import action_keys, searched_text

    keys = [key for key in action_keys(scene) if key.isprintable()]
    query = "SELECT needle, file_id FROM rule_keys WHERE key IN (SELECT value FROM json_each(?))"
    rows = db.execute(query, (json.dumps(keys),)).fetchall()
    text = searched_text(scene) if rows else ""
    return sorted({file_id for needle, file_id in rows if needle in text})
