"""A workspace's daily logs → digest.written events, and such an event → its file in insights/."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from scars.base import ScarsError
from scars.base.clock import local_day
from scars.base.files import create, read_clean
from scars.base.records import Event
from scars.base.user_command import run_user_command
from scars.log.history import open_history
from scars.memory.compact import INSIGHTS, digest_event, due_weeks
from scars.memory.daily_logs import daily_logs, digested, markdown_files, markdown_path
from scars.memory.digest import Log, budget, extractive_digest, summarised_digest
from scars.memory.lifetimes import text_hash
from scars.privacy.redact import redact
from scars.workspace.workspace import Workspace


def due_digests(ws: Workspace, warn: Callable[[str], None]) -> Iterator[Event]:
    history, days = open_history(ws), daily_logs(ws)
    covered = digested(ws, history, list(days))
    digests = history.events(type="digest.written")
    taken = {*markdown_files(ws, INSIGHTS), *(event["file"] for event in digests if "file" in event)}
    uncovered = {path: day for path, day in days.items() if path not in covered}
    for week, paths in due_weeks(uncovered, digests, local_day(ws.now())).items():
        if logs := list(_read(ws, paths, days, warn)):
            checksums = {f"{ws.folder}/{log.path}": text_hash(log.text) for log in logs}
            markdown = _summary(ws, week, logs, warn) or extractive_digest(week, logs)
            yield digest_event(week, checksums, markdown, taken, ws.folder)


def write_digest(ws: Workspace, event: Event) -> None:
    if "file" in event:
        create(markdown_path(ws, event["file"], f"{ws.folder}/{INSIGHTS}"), event["markdown"], private=True)


def _read(ws: Workspace, paths: list[str], days: dict[str, str], warn: Callable[[str], None]) -> Iterator[Log]:
    for path in paths:
        try:
            text = redact(read_clean(ws.path(path)))
            yield Log(os.path.relpath(path, ws.folder), days[path], text, os.path.getsize(ws.path(path)))
        except (ScarsError, OSError) as problem:
            warn(str(problem))


def _summary(ws: Workspace, week: str, logs: list[Log], warn: Callable[[str], None]) -> str:
    """What the user's own command makes of the logs, or nothing when there is none or it fails."""
    command = ws.settings["compact"]["command"]
    room = budget(logs) - len(summarised_digest(week, logs, "").encode())
    if not command or room <= 0:
        return ""
    text = "\n".join(f"# {ws.folder}/{log.path}\n\n{log.text}" for log in logs)
    try:
        summary = redact(run_user_command(command, text, {"SCARS_MAX_BYTES": str(room)})).strip()
        if 0 < len(summary.encode()) <= room:
            return summarised_digest(week, logs, summary)
        problem = f"it printed {len(summary.encode())} bytes, and a fifth of the logs leaves room for {room}"
    except ScarsError as error:
        problem = str(error)
    warn(f"compact.command gave no digest for {week}, so its lines were picked from the logs: {problem}")
    return ""
