"""Reading a folder's changed files into the index. A hook stops when its time is up, and the next call goes on."""

from __future__ import annotations

import os
import re

from scars.base import ScarsError
from scars.base.files import read_clean
from scars.index.indexing import MAX_LESSON_BYTES, reindex
from scars.index.sweep import FILES_A_STEP, layer_of, version_text
from scars.language import word_list
from scars.workspace.cache import transaction

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.index.index import Progress
    from scars.index.sweep import Version
    from scars.workspace.workspace import Workspace

MAX_STEPS = 12
# Reading one file cannot be interrupted, so a hook starts on a large one only with the time to come near its end.
LARGE_FILE_BYTES = 1 << 18
BYTES_A_SECOND = 4 << 20
# For lessons that can pause, a hook overruns its time by this much at most. Hosts give up on it after ten seconds.
OVERTIME_SECONDS = 7
FEW_LESSONS = 20  # read even on a machine so busy that the hook's time is up
FIRST, SECOND, CAN_WAIT = range(3)


def work_off(
    ws: Workspace, db: sqlite3.Connection, folder: str, names: list[str], files: dict[str, Version], progress: Progress
) -> bool:
    """False if some are left."""
    urgent = _urgent(ws, folder, names, files) if ws.deadline is not None else {}
    names = sorted(names, key=lambda name: urgent.get(name, CAN_WAIT))
    # A hook that matches by meaning needs the passages, and would have no time to make them all at once.
    in_bulk = len(names) > FILES_A_STEP and not ws.settings["semantic"]["prompt_hook"]
    # Each commit rewrites most pages of the word tables, so a long backlog gets few of them.
    each = max(FILES_A_STEP, len(urgent or names) // MAX_STEPS)
    if len(names) > FILES_A_STEP:
        db.execute("PRAGMA cache_size = -32768")
    for step in progress([names[at : at + each] for at in range(0, len(names), each)]):
        with transaction(db):
            db.execute("INSERT OR REPLACE INTO folders VALUES (?, NULL, NULL, ?, '', NULL)", (folder, len(files)))
            for name in step:
                version = files.get(name)
                if ws.out_of_time(-OVERTIME_SECONDS if name in urgent else _seconds_for(version)):
                    return False
                reindex(ws, db, folder, name, version_text(version), in_bulk=in_bulk)
    return True


def _seconds_for(version: Version | None) -> float:
    return version[0] / BYTES_A_SECOND if version and version[0] > LARGE_FILE_BYTES else 0


def _urgent(ws: Workspace, folder: str, names: list[str], files: dict[str, Version]) -> dict[str, int]:
    """What must not wait for a later call, in this order: rules and lessons that are gone, then high priorities."""
    lessons = [name for name in names if layer_of(ws, os.path.join(folder, name)) == "lessons"]
    if len(lessons) <= FEW_LESSONS:
        return dict.fromkeys(lessons, FIRST)
    # Searching the text is far quicker than parsing it. A false hit only costs time, so the patterns are loose.
    high = [*word_list("lessons", "priority_high"), *word_list("lessons", "priority_critical"), "p0", "p1", "block"]
    has_high_priority = re.compile(rf"[:：|]\W{{0,9}}(?:{'|'.join(map(re.escape, high))})").search
    has_rule = re.compile(r"rule\W{0,2}:").search
    urgent = {}
    for name in lessons:
        text = _lower_text(os.path.join(folder, name))
        if name not in files or has_rule(text) or "exact_" in text or "supersedes" in text:
            urgent[name] = FIRST
        elif has_high_priority(text):
            urgent[name] = SECOND
    return urgent


def _lower_text(path: str) -> str:
    try:
        return read_clean(path, MAX_LESSON_BYTES).lower()
    except (OSError, ScarsError):
        return ""
