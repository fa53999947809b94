"""What lessons spell out exactly (rules, triggers, hookify's conditions), filed so that a call meets only its own."""

from __future__ import annotations

import json
from functools import cache
from itertools import compress

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterator

    from scars.base.records import Action, Check, Lesson
    from scars.rules.scene import Scene

SCHEMA = """
CREATE TABLE checks (id INTEGER PRIMARY KEY, file_id INTEGER, conditions TEXT);
CREATE INDEX checks_by_file ON checks (file_id);
CREATE TABLE check_keys (key TEXT, needle TEXT, check_id INTEGER, PRIMARY KEY (key, needle, check_id)) WITHOUT ROWID;
CREATE INDEX check_keys_by_check ON check_keys (check_id);
CREATE TABLE malformed_rules (file_id INTEGER, path TEXT, warning TEXT)
"""
# The moments at which each kind of action can meet a check.
_MOMENTS = {
    "exec": ("run", "edit", "read", "tool", "exec call"),
    "write": ("edit", "tool", "write call"),
    "read": ("read", "tool", "read call"),
    "other": ("tool", "other call"),
    "prompt": ("prompt call",),
    "finish": ("finish", "finish call"),
}
_CUT_SHORT = "has no closing"  # said of front matter, which may have lost its rule or its trigger that way
_SESSION = "session"  # filed like a moment, for every check that asks about the session


def put(db: sqlite3.Connection, file_id: int, lesson: Lesson) -> None:
    from scars.rules.checking import NOT_APPLIED
    from scars.rules.filing import as_check, check_keys, needs_session
    from scars.rules.triggers import trigger_checks

    if lesson["state"] == "retired":
        return
    for warning in lesson["warnings"]:
        if warning.startswith(NOT_APPLIED) or _CUT_SHORT in warning:
            db.execute("INSERT INTO malformed_rules VALUES (?, ?, ?)", (file_id, lesson["path"], warning))
    rules: list[Check] = [{"then": "pause", **as_check(lesson["rule"])}] if lesson["rule"] else []
    for check in rules + trigger_checks(lesson):
        check_id = db.execute("INSERT INTO checks VALUES (NULL, ?, ?)", (file_id, json.dumps(check))).lastrowid
        keys = check_keys(check)
        if needs_session(check):
            keys.append((f"{_SESSION}:", ""))
        db.executemany("INSERT OR IGNORE INTO check_keys VALUES (?, ?, ?)", [(*key, check_id) for key in keys])


def drop(db: sqlite3.Connection, file_id: int) -> None:
    db.execute("DELETE FROM check_keys WHERE check_id IN (SELECT id FROM checks WHERE file_id = ?)", (file_id,))
    db.execute("DELETE FROM checks WHERE file_id = ?", (file_id,))
    db.execute("DELETE FROM malformed_rules WHERE file_id = ?", (file_id,))


def malformed_rules(db: sqlite3.Connection) -> list[tuple[str, str]]:
    """Each lesson's path, and the warning that says why its rule is not applied."""
    return db.execute("SELECT path, warning FROM malformed_rules ORDER BY path").fetchall()


def has_rules_at(db: sqlite3.Connection, moment: str) -> bool:
    query = "SELECT 1 FROM check_keys WHERE key >= ? AND key < ? LIMIT 1"
    return bool(db.execute(query, (f"{moment}:", f"{moment};")).fetchone())


def has_session_rules(db: sqlite3.Connection) -> bool:
    return has_rules_at(db, _SESSION)


def watched_moments(db: sqlite3.Connection, action: Action) -> list[str]:
    kind = "finish" if action.get("finish") else action.get("action", "prompt")
    moments = _MOMENTS.get(kind, ())
    return list(compress(moments, db.execute(_watch_query(moments)).fetchone())) if moments else []


@cache
def _watch_query(moments: tuple[str, ...]) -> str:
    """One for all of them, since a stream asks for each action."""
    tests = (f"EXISTS (SELECT 1 FROM check_keys WHERE key >= '{moment}:' AND key < '{moment};')" for moment in moments)
    return f"SELECT {', '.join(tests)}"


def candidates(db: sqlite3.Connection, scene: Scene, moments: list[str]) -> Iterator[tuple[int, Check]]:
    """The checks that the action might meet, each with its lesson's file id. A lesson's rule comes first."""
    found: set[int] = set()
    for moment in moments:
        found.update(_candidates_at(db, scene, moment))
    if not found:
        return
    query = "SELECT file_id, conditions FROM checks WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
    for file_id, conditions in db.execute(query, (json.dumps(list(found)),)).fetchall():
        yield file_id, json.loads(conditions)


def _candidates_at(db: sqlite3.Connection, scene: Scene, moment: str) -> list[int]:
    from scars.rules.filing import action_keys, searched_text

    keys = [key for key in action_keys(scene, moment) if key.isprintable()]
    query = "SELECT needle, check_id FROM check_keys WHERE key IN (SELECT value FROM json_each(?))"
    rows = db.execute(query, (json.dumps(keys),)).fetchall() if keys else []
    text = searched_text(scene, moment) if any(needle for needle, _ in rows) else ""
    return [check_id for needle, check_id in rows if needle in text]
