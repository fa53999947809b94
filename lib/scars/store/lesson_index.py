"""The lessons' triggers in SQLite, and the matcher that reads them."""

from __future__ import annotations

from scars.core.shell import command_key, simple_commands
from scars.core.words import terms

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable

    from scars.core.records import Action, Lesson, Match

SCHEMA = """
CREATE TABLE IF NOT EXISTS cues(term TEXT, file_id INTEGER, lesson TEXT, cue TEXT, priority TEXT);
CREATE INDEX IF NOT EXISTS cues_by_term ON cues(term);
CREATE INDEX IF NOT EXISTS cues_by_file ON cues(file_id);
"""


def put(db: sqlite3.Connection, file_id: int, lesson: Lesson) -> None:
    cues = lesson["keywords"] + lesson["commands"] if lesson["state"] == "confirmed" else []
    rows = [(terms(cue)[0], cue) for cue in cues if terms(cue)]
    if lesson["state"] != "retired" and lesson["exact_command"]:
        rows += [("=" + command_key(argv), "") for argv in simple_commands(lesson["exact_command"])]
    db.executemany("INSERT INTO cues VALUES (?, ?, ?, ?, '')", [(t, file_id, lesson["id"], cue) for t, cue in rows])


def drop(db: sqlite3.Connection, file_id: int) -> None:
    db.execute("DELETE FROM cues WHERE file_id = ?", (file_id,))


def matcher(db: sqlite3.Connection) -> Callable[[Action], list[Match]]:
    def matches(action: Action) -> list[Match]:
        text = action.get("text", "")[:10_000]
        runs = simple_commands(text) if action.get("action") == "exec" else []
        words = {*terms(f"{text} {action.get('target', '')}"), *("=" + command_key(argv) for argv in runs)}
        found = {}
        for word in sorted(words):
            for file_id, lesson, cue in db.execute("SELECT file_id, lesson, cue FROM cues WHERE term = ?", (word,)):
                if words.issuperset(terms(cue)):
                    match = {"lesson": lesson, "file_id": file_id, "score": 0.9, "why": [cue or word[1:]]}
                    found[lesson] = match | {"sure": True, "exact": not cue}
        return list(found.values())

    return matches
