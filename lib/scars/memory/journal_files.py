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
from scars.workspace.git import may_be_committed
from scars.workspace.ignoring import private_name
from scars.workspace.workspace import Workspace

STATE_FILE = "SESSION-STATE.md"


def written(ws: Workspace, events: list[Event]) -> None:
    for day, entries in map_reduce(events, lambda event: event["day"]).items():
        name = private_name(ws, ws.relative(markdown_path(ws, f"{ws.folder}/{day}.md", ws.folder)))
        edit(markdown_path(ws, name, ws.folder), partial(with_bullets, events=entries), private=True)
    history = open_history(ws)
    last = (history.events(type="journal.written", last=1) or events)[-1]
    entries = history.events(type="journal.written", session=last.get("session"), last=500)
    state = session_state([entry for entry in entries if entry.get("session") == last.get("session")] or events)
    edit(markdown_path(ws, _state_file(ws), ""), lambda text: set_block(text, "session", state), private=True)


def _state_file(ws: Workspace) -> str:
    """The user's own, wherever they keep it, unless git would stage what we add to it."""
    usual = f"{ws.folder}/{STATE_FILE}"
    for name in (STATE_FILE, usual, f"{ws.folder}/state/{STATE_FILE}"):
        if os.path.isfile(os.path.join(ws.root, name)) and not may_be_committed(ws, name):
            return name
    return private_name(ws, usual)
