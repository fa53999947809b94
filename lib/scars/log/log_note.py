"""The little that every hook call must know of the log, noted in one file.

So a call with nothing to say never opens the log's cache, and one that speaks does not have to update it.
"""

from __future__ import annotations

import json
import os
from functools import cached_property

from scars.base.errors import ScarsError
from scars.base.ids import fingerprint
from scars.log import files as log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Record
    from scars.log.history import History
    from scars.workspace.workspace import Workspace

    Files = dict[str, os.stat_result]

RECENT_CALLS = 20
MAX_BYTES = 8 << 20
MAX_LAG_BYTES = 16 << 10  # few enough reminders for one hook call to catch up on unnoticed


class Note:
    def __init__(self, ws: Workspace) -> None:
        files = log.log_files(ws)
        fields = _read(ws, files) or _renewed(ws, files)
        self.ws = ws
        self.links: list[str] = fields["links"]  # the keys of corrected commands and files
        self.calls: list[str] = fields["calls"]  # the ids of the last heartbeats
        self.lag: dict[str, int] = fields["lag"]  # file → the offset from which it holds only reminders

    @cached_property
    def history(self) -> History:
        """In a hook it may lack the latest reminders, except in `session`."""
        from scars.log.history import open_history

        return open_history(self.ws, self.lag if self.ws.deadline else None)


def write_reminders(ws: Workspace, events: list[Event]) -> None:
    """`log.write` for events that change no outcome and no link, and so leave the note true."""
    before = log.log_files(ws)
    fields = _read(ws, before)
    added = log.write(ws, events)
    after = log.log_files(ws)
    starts = {name: status.st_size - added.get(name, 0) for name, status in after.items()}
    if not fields or starts != dict.fromkeys(added, 0) | {name: status.st_size for name, status in before.items()}:
        return  # someone else wrote too
    lag = {name: starts[name] for name in added} | fields["lag"]
    calls = fields["calls"] + [event["id"] for event in events if event["type"] == "host.called"]
    if sum(after[name].st_size - offset for name, offset in lag.items()) <= MAX_LAG_BYTES:
        _write(ws, after, fields | {"calls": calls, "lag": lag})


def _checksum(ws: Workspace, files: Files, text: str) -> str:
    """The note counts only while this fits both its own text and the log's files as they are now."""
    return fingerprint(ws.known_writer, text, [(n, s.st_ino, s.st_size, s.st_mtime_ns) for n, s in files.items()])


def _open(ws: Workspace, flags: int) -> int:
    return os.open(os.path.join(ws.own(".cache"), "note"), flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)


def _read(ws: Workspace, files: Files) -> Record | None:
    try:
        with open(_open(ws, os.O_RDONLY), "rb") as file:
            checksum, _, text = file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES)).decode().partition(" ")
        return json.loads(text) if checksum == _checksum(ws, files, text) else None
    except (OSError, ScarsError, ValueError):  # there is none yet, or it is damaged
        return None


def _write(ws: Workspace, files: Files, fields: Record) -> None:
    text = json.dumps(fields)
    try:
        with open(_open(ws, os.O_WRONLY | os.O_CREAT), "wb") as file:
            file.write(f"{_checksum(ws, files, text)} {text}".encode())
            file.truncate()  # afterwards, since ext4 flushes a file that was emptied and rewritten
    except (OSError, ScarsError):  # no cache can be kept here
        pass


def _renewed(ws: Workspace, files: Files) -> Record:
    from scars.log.history import open_history, unread

    history = open_history(ws)
    calls = history.events(type="host.called", last=RECENT_CALLS)
    fields = {"links": history.link_keys(), "calls": [call["id"] for call in calls], "lag": {}}
    if ws.known_writer and not unread(ws, history.db):
        _write(ws, files, fields)
    return fields
