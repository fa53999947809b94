"""journal.written: bullets in the daily logs, and the block in SESSION-STATE.md."""

from __future__ import annotations

import os
from functools import partial

from more_itertools import map_reduce

from scars.base.files import edit
from scars.base.records import Event
from scars.log.history import open_history
from scars.markdown.blocks import set_block
from scars.memory.daily_logs import markdown_path
from scars.memory.journal_text import session_state, with_bullets
from scars.workspace.workspace import Workspace

STATE_FILES = ("SESSION-STATE.md", "memory/SESSION-STATE.md", "memory/state/SESSION-STATE.md")


def written(ws: Workspace, events: list[Event]) -> None:
    for day, notes in map_reduce(events, lambda event: event["day"]).items():
        edit(markdown_path(ws, f"memory/{day}.md", ""), partial(with_bullets, events=notes), private=True)
    history = open_history(ws)
    last = (history.events(type="journal.written", last=1) or events)[-1]
    notes = history.events(type="journal.written", session=last.get("session"), last=500)
    state = session_state([note for note in notes if note.get("session") == last.get("session")] or events)
    name = next((name for name in STATE_FILES if os.path.isfile(os.path.join(ws.root, name))), STATE_FILES[1])
    edit(markdown_path(ws, name, ""), lambda text: set_block(text, "session", state), private=True)
