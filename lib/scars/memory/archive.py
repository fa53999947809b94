"""memory.archived and memory.restored. At every moment the text is in its place, in the archive, or in both."""

from __future__ import annotations

import os
from functools import partial

from more_itertools import map_reduce, unique_everseen

from scars.base import ScarsError, files
from scars.base.records import Event
from scars.memory.compact import INSIGHTS, log_day
from scars.memory.daily_logs import markdown_files, markdown_path
from scars.memory.digest import link_target
from scars.memory.excerpts import copies, lines_of, with_entries, without
from scars.memory.expire import ARCHIVE, CAPTURES, DRAFTS
from scars.memory.expiry import memory_files
from scars.memory.lifetimes import text_hash
from scars.workspace.workspace import Workspace


def archived(ws: Workspace, events: list[Event]) -> None:
    for entries in map_reduce((e for e in events if e["kind"] == "entry"), lambda e: e["source"]).values():
        files.edit(_source(ws, entries[0]), partial(_archive_entries, ws, entries))
    moved = {}
    for event in (event for event in events if event["kind"] != "entry"):
        source = _source(ws, event)
        archive = _archive(ws, event)
        text = files.read_if_present(source)
        if text is not None and text_hash(text) == event["checksum"]:
            _move(source, archive)
        if os.path.exists(archive) and not os.path.exists(source):
            moved[event["source"]] = event["archive"]
    _relink(ws, moved)


def restored(ws: Workspace, events: list[Event]) -> None:
    events = list(unique_everseen(events, lambda event: event["archive"]))
    for entries in map_reduce((e for e in events if e["kind"] == "entry"), lambda e: e["source"]).values():
        kept = {event["archive"]: files.read_if_present(_archive(ws, event)) for event in entries}
        files.edit(_source(ws, entries[0]), partial(_restore_entries, entries, kept))
        for event in entries:
            files.remove(_archive(ws, event))
    moved = {}
    for event in (event for event in events if event["kind"] != "entry"):
        source = _source(ws, event)
        archive = _archive(ws, event)
        _move(archive, source)
        if not os.path.exists(archive):
            moved[event["archive"]] = event["source"]
    _relink(ws, moved)


def _source(ws: Workspace, event: Event) -> str:
    path, kind = event["source"], event["kind"]
    for folder in {"draft": [DRAFTS], "capture": CAPTURES}.get(kind, ()):
        if path.startswith(f"{ws.folder}/{folder}/"):
            return markdown_path(ws, path, f"{ws.folder}/{folder}")
    if (kind == "entry" and path in memory_files(ws)) or (kind == "log" and log_day(path, ws.folder)):
        return markdown_path(ws, path, "")
    raise ScarsError(f"{path!r} holds no {kind} that expires, so it is left alone")


def _archive(ws: Workspace, event: Event) -> str:
    return markdown_path(ws, event["archive"], f"{ws.folder}/{ARCHIVE}")


def _archive_entries(ws: Workspace, events: list[Event], text: str) -> str:
    """Runs inside `edit`, so the archive holds the very bytes that are about to go."""
    rest, taken = without(text, events)
    for name, entry in taken.items():
        path = markdown_path(ws, name, f"{ws.folder}/{ARCHIVE}")
        if not files.create(path, entry, private=True) and text_hash(files.read_text(path)) != text_hash(entry):
            raise ScarsError(f"{name} holds other text, so the entry stays; move that file aside")
    return rest


def _restore_entries(events: list[Event], kept: dict[str, str | None], text: str) -> str:
    counts = {checksum: len(same) for checksum, same in copies(lines_of(text)).items()}
    archived = [(kept[event["archive"]], event) for event in events]
    entries = [(entry, event) for entry, event in archived if entry]
    # One more copy than the event counted means that a run which then crashed has put it back.
    return with_entries(text, [(entry, e) for entry, e in entries if counts.get(text_hash(entry), 0) <= e["copy"]])


def _move(source: str, target: str) -> None:
    """A rename is atomic, and whoever is still writing to the file writes to it in its new place."""
    if os.path.exists(source) and not os.path.lexists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.rename(source, target)
        for path in (target, source):
            files.sync(os.path.dirname(path))


def _relink(ws: Workspace, moved: dict[str, str]) -> None:
    """Digests' links follow their logs."""

    def followed(text: str) -> str:
        for old, new in targets.items():
            text = text.replace(old, new)
        return text

    within = partial(os.path.relpath, start=ws.folder)
    targets = {link_target(within(old)): link_target(within(new)) for old, new in moved.items()}
    for digest in markdown_files(ws, INSIGHTS) if moved else ():
        files.edit(ws.path(digest), followed)
