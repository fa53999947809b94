"""Lessons that match and still keep quiet: those switched off, and habits that the brief's line is enough for."""

from __future__ import annotations

from scars.log.history import open_history
from scars.log.switches import off_until, switched_off

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson
    from scars.log.history import History
    from scars.workspace.workspace import Workspace

RECENT_SESSIONS = 6
FREQUENT_SESSIONS = 3
RECENT_HINTS = 50


def is_muted(history: History, lesson: Lesson) -> bool:
    if off_until(history, lesson["id"]):
        return True
    if lesson["origin"] != "habit" or lesson["state"] != "draft":
        return False
    names_its_step = any(key.startswith("unless_") for key in lesson["rule"] or ())
    return not (names_its_step and _is_frequent(history, lesson["id"]))


def off_notices(ws: Workspace) -> list[str]:
    """For the person, who may have forgotten it, or may not be the one who did it."""
    off = switched_off(open_history(ws))
    if not off:
        return []
    from scars.base.phrases import counted

    return [f"scars has {counted(len(off), 'lesson')} switched off, until {max(off.values())}: `scars on` ends that."]


def _is_frequent(history: History, habit: str) -> bool:
    """Whether the user asked for it in half of the last sessions."""
    from scars.base.events import sortable

    asked = history.events(type="lesson.repeated", lesson=habit, last=RECENT_SESSIONS)
    if not asked:
        return False
    for recorded in history.events(type="lesson.recorded", lesson=habit):
        asked += filter(None, map(history.get, recorded.get("refs", [])))
    briefs = [hint for hint in history.events(type="hint.shown", last=RECENT_HINTS) if hint.get("kind") == "digest"]
    newest_first = sorted([*asked, *briefs], key=lambda event: sortable(event["ts"]), reverse=True)
    sessions = list(dict.fromkeys(event.get("session") for event in newest_first))
    recent = sessions[: RECENT_SESSIONS + 1]  # and the one that is running
    return len({event.get("session") for event in asked}.intersection(recent)) >= FREQUENT_SESSIONS
