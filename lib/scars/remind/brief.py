"""The short digest that opens a session."""

from __future__ import annotations

import os

from scars.base.clock import DAY, local_day
from scars.base.plain_text import plain
from scars.index.index import open_index
from scars.index.lookup import count_by_state, lessons_named, lessons_where
from scars.log.history import open_history
from scars.remind.recall import is_searchable, program, save_request

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Record
    from scars.workspace.workspace import Workspace

DIGEST_LESSONS = 3
RECENT_MARKS = 100
LAST_CALL_DAYS = 7


def _standing_wishes(ws: Workspace, db: sqlite3.Connection) -> list[str]:
    """The latest confirmed corrections that are about no command or file, and which therefore no action calls up."""
    marks = open_history(ws).events(type="lesson.marked", last=RECENT_MARKS)
    names = dict.fromkeys(mark["lesson"] for mark in reversed(marks) if mark["status"] in ("confirmed", "accepted"))
    lessons = (lesson for name in names for lesson in lessons_named(db, name))
    triggers = ("exact_command", "exact_file", "keywords", "commands", "paths", "patterns")
    wishes = (x for x in lessons if (x["origin"], x["state"]) == ("correction", "confirmed"))
    return [wish["title"] for wish in wishes if not any(map(wish.get, triggers))][:DIGEST_LESSONS]


def _last_call(ws: Workspace, db: sqlite3.Connection) -> list[str]:
    """A rare mistake may not recur before its draft expires, so in the draft's last week the agent is asked again."""
    last_week = local_day(max(0, ws.now() - max(0, ws.settings["expire"]["draft_days"] - LAST_CALL_DAYS) * DAY))
    drafts = [x for x in lessons_where(db, "state = 'draft'") if x["origin"] == "correction" and x["checklist"]]
    for draft in sorted(drafts, key=lambda draft: draft["date"] or ""):
        due = (draft["exact_command"] or draft["exact_file"]) and (draft["date"] or "") < last_week
        if due and not open_history(ws).stats_of(draft["id"])["successes"]:  # else its call went ahead since
            said = f"{plain(draft['title'], 100)}. {plain(draft['checklist'][0], 140)}"
            return [f"This draft is about to expire: {said} If that is a lasting rule, {save_request(ws)}"]
    return []


def digest(ws: Workspace) -> list[Record]:
    db = open_index(ws, "small")
    count = count_by_state(db)["confirmed"] if ws.settings["features"]["lessons"] else 0
    if not count and not is_searchable(ws):
        return []
    held = f"{count} lesson{'s' * (count != 1)}, shown when they apply, and " if count else ""
    lines = [f"Your memory holds {held}notes that `{program(ws)} search WORDS` finds."]
    gravest = (
        "file_id IN (SELECT file_id FROM lessons WHERE state = 'confirmed' AND priority = ? ORDER BY id DESC LIMIT ?)"
    )
    lessons = [x for priority in ("critical", "high") for x in lessons_where(db, gravest, priority, DIGEST_LESSONS)]
    titles = [f"- {plain(lesson['title'], 120)}" for lesson in lessons if lesson["state"] == "confirmed" and count]
    lines += ["Among the gravest:", *titles[:DIGEST_LESSONS]] if titles else []
    if count and (wishes := _standing_wishes(ws, db)):
        lines += ["The user has said more than once:", *(f"- {plain(wish, 120)}" for wish in wishes)]
    if ws.settings["features"]["lessons"] and ws.settings["features"]["triggers"]:
        lines += _last_call(ws, db)
    for name in () if ws.bare else ("SESSION-STATE.md", "memory/SESSION-STATE.md"):
        if os.path.isfile(path := os.path.join(ws.root, name)) and os.path.getsize(path):
            lines.append(f"Where the last session stood: {name}")
            break
    return [{"kind": "digest", "text": "\n".join(lines)}]
