"""The little that every hook call must know of the log, noted in one file so that most never open the log's cache."""

from __future__ import annotations

import json
import os

from scars.core.errors import ScarsError
from scars.core.ids import fingerprint
from scars.store.log import log_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.store.workspace import Workspace

    # "links": the keys of corrected commands and files. "calls": the ids of the last heartbeats.
    Note = dict[str, list[str]]

RECENT_CALLS = 20
MAX_BYTES = 8 << 20


def log_note(ws: Workspace) -> Note:
    """The file counts only while its checksum fits both its own text and the log's files as they are now."""
    state = ws.known_writer, [(name, s.st_ino, s.st_size, s.st_mtime_ns) for name, s in log_files(ws).items()]
    try:
        with open(_open(ws, os.O_RDONLY), "rb") as file:
            checksum, _, text = file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES)).decode().partition(" ")
        if checksum == fingerprint(state, text):
            note: Note = json.loads(text)
            return note
    except (OSError, ScarsError, ValueError):  # there is none yet, or it is damaged
        pass
    return _renewed(ws, state)


def _open(ws: Workspace, flags: int) -> int:
    return os.open(os.path.join(ws.own(".cache"), "note"), flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)


def _renewed(ws: Workspace, state: object) -> Note:
    from scars.store.history import open_history, unread

    history = open_history(ws)
    caught_up = not unread(ws, history.db)
    calls = history.events(type="host.called", last=RECENT_CALLS)
    note = {"links": history.link_keys(), "calls": [call["id"] for call in calls]}
    try:
        if caught_up and ws.known_writer:
            with open(_open(ws, os.O_WRONLY | os.O_CREAT), "wb") as file:
                text = json.dumps(note)
                file.write(f"{fingerprint(state, text)} {text}".encode())
                file.truncate()  # afterwards, since ext4 flushes a file that was emptied and rewritten
    except (OSError, ScarsError):  # no cache can be kept here
        pass
    return note
