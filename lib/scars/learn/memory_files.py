"""A lesson from the agent's own memory lasts as long as the line that it was made from, whoever changes the file."""

from __future__ import annotations

from scars.index.index import open_index
from scars.index.lookup import lessons_keyed
from scars.learn.memory_keys import KEY_PREFIX, key_of_line
from scars.log.history import open_history

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event, Lesson
    from scars.workspace.workspace import Workspace


def follow_memories(ws: Workspace, session: str) -> None:
    """Ends the lessons whose line is gone, then learns what their files say now."""
    outdated: dict[str, list[Lesson]] = {}
    for lesson in lessons_keyed(open_index(ws, "folders"), KEY_PREFIX):
        is_ours = lesson["state"] != "retired" and lesson["status"] != "accepted"
        file = _source(ws, lesson) if is_ours else ""
        if file and not _still_says(_text(file), str(lesson["pattern_key"])):
            outdated.setdefault(file, []).append(lesson)
    for file, lessons in outdated.items():
        _renew(ws, file, lessons, session)


def _source(ws: Workspace, lesson: Lesson) -> str:
    history = open_history(ws)
    recorded = history.events(type="lesson.recorded", lesson=lesson["id"])
    trigger = history.get(recorded[0].get("ref", "")) if recorded else None
    return trigger.get("file", "") if trigger else ""


def _text(file: str) -> str | None:
    """Empty if it is gone. None if it cannot be read, which says nothing of what it holds."""
    try:
        with open(file, encoding="utf-8-sig", errors="replace") as opened:
            return opened.read()
    except FileNotFoundError:
        return ""
    except OSError:
        return None


def _still_says(text: str | None, key: str) -> bool:
    if text is None or key in map(key_of_line, text.splitlines()):
        return True
    from scars.privacy.redact import redact  # the key is of the line as we kept it

    return key in map(key_of_line, redact(text).splitlines())


def _renew(ws: Workspace, file: str, outdated: list[Lesson], session: str) -> None:
    from scars.apply.apply import apply_pending
    from scars.learn.learn import take_in
    from scars.learn.triggers import triggers
    from scars.log.append import append

    ending: Event = {"type": "lesson.marked", "status": "superseded", "session": session}
    ended = append(ws, [ending | {"id": f"forgotten:{each['id']}", "lesson": each["id"]} for each in outdated])
    apply_pending(ws, only={event["id"] for event in ended})
    write: Action = {"action": "write", "target": file, "text": _text(file) or "", "whole": True, "ok": True}
    take_in(ws, list(triggers(ws, [write | {"id": outdated[0]["id"], "session": session}])))
