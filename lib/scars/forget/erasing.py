"""Carrying a plan out: the tombstone, then the files, then the log, then the caches.

The log, from which a plan is drawn, changes last, so running `forget` again finishes what a crash left undone.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO, cast

from more_itertools import constrained_batches

from scars.apply.apply import refresh_views
from scars.apply.lesson_files import file_capture
from scars.base import files, jsonl
from scars.base.events import has_envelope, is_shareable
from scars.base.ids import fingerprint
from scars.base.records import Event, Phrase
from scars.forget.plans import Plan
from scars.index.sweep import may_follow
from scars.log import files as log
from scars.log.append import append
from scars.memory.journal_files import STATE_FILE
from scars.privacy import erasure
from scars.workspace.cache import discard_caches
from scars.workspace.folders import siblings
from scars.workspace.locks import Lock
from scars.workspace.workspace import Workspace


def _walk(folder: str) -> Iterator[str]:
    return (os.path.join(parent, name) for parent, _, names in sorted(os.walk(folder)) for name in sorted(names))


def _our_files(ws: Workspace) -> list[str]:
    return [*_walk(ws.memory), *(_walk(ws.log_folder) if ws.state else ())]


def _skill_folders(ws: Workspace) -> list[str]:
    parents = filter(os.path.isdir, (ws.path(folder) for folder in ws.settings["promote"]["skill_folders"]))
    entries = (entry for parent in parents for entry in os.scandir(parent))
    return [entry.path for entry in entries if entry.name.startswith("scars-") and entry.is_dir(follow_symlinks=False)]


def memory_files(ws: Workspace) -> list[str]:
    """Blocks in other files, such as AGENTS.md, are drawn anew from these."""
    paths = [path for folder in (ws.memory, *_skill_folders(ws)) for path in _walk(folder)]
    paths += [os.path.join(ws.root, name) for name in ("MEMORY.md", STATE_FILE)]
    paths = [path for path in paths if path.lower().endswith((".md", "/.abstract")) and may_follow(ws, path)]
    return [path for path in paths if os.path.isfile(path)]


def file_changes(ws: Workspace, plan: Plan) -> dict[str, bool]:
    """The files that the plan changes, and for each whether it goes altogether."""
    changes = {}
    for path in memory_files(ws):
        text = files.read_text(path)
        changed = plan.change(ws.relative(path), text)
        if changed != text:
            changes[ws.relative(path)] = changed is None
    return changes


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """One past the limit comes in pieces."""
    return iter(lambda: file.readline(jsonl.MAX_LINE_BYTES + 1), b"")


def _line_changes(ws: Workspace, plan: Plan, path: str) -> Iterator[tuple[bytes, bytes | None]]:
    """Each line, and what becomes of it. Shared events hold no text, and a teammate's are theirs to change."""
    spares_shared = bool(plan.words) or not log.is_own(ws, path)
    with open(path, "rb") as file:
        for lines in constrained_batches(_lines(file), jsonl.BLOCK_BYTES, strict=False):
            records = jsonl.decode(list(lines), 1, lambda *_: None)
            for line, record in zip(lines, records, strict=True):
                if record and has_envelope(record):
                    yield line, _event_after(plan, line, cast("Event", record), spares_shared)
                else:
                    yield line, _torn_line_after(plan, line)


def _event_after(plan: Plan, line: bytes, event: Event, spares_shared: bool) -> bytes | None:
    if spares_shared and is_shareable(event):
        return line
    left = plan.remains(event)
    if left == event:
        return line
    return jsonl.encode(left) + b"\n" if left else None


def _torn_line_after(plan: Plan, line: bytes) -> bytes | None:
    """A torn line can hold the text too, and then goes as a whole."""
    text = line.decode("utf-8", "surrogateescape")
    if any(mark in text for mark in plan.marks) or plan.change("", text) != text:
        return None
    return line


def log_changes(ws: Workspace, plan: Plan) -> dict[str, int]:
    """How many lines the plan changes in each file of the log."""
    counts = {path: sum(old != new for old, new in _line_changes(ws, plan, path)) for path in log.log_files(ws)}
    return {path: count for path, count in counts.items() if count}


def _rewrite(ws: Workspace, plan: Plan, path: str) -> None:
    read = 0

    def kept_lines() -> Iterator[bytes]:
        nonlocal read
        for old, new in _line_changes(ws, plan, path):
            read += len(old)
            yield new or b""

    with Lock(ws, "log"), open(path, "rb") as old:
        files.overwrite(path, kept_lines())
        old.seek(read)
        late = old.read().splitlines()
        if late:  # from a hook, which does not wait long for the lock
            log.add_lines(path, late)


def _rename_skills(ws: Workspace, plan: Plan) -> None:
    """A skill is named after its lesson's title."""
    for folder in _skill_folders(ws):
        parent, name = os.path.split(folder)
        text = files.read_if_present(os.path.join(folder, "SKILL.md")) or ""
        bare = f"scars-{name[-len(fingerprint()) :]}"
        if plan.words and plan.change("", text) != text and bare != name:
            for path in memory_files(ws):
                files.edit(os.path.realpath(path), lambda old: old.replace(name, bare))  # noqa: B023
            os.rename(folder, os.path.join(parent, bare))


def _changed(plan: Plan, path: str, text: str) -> str:
    return plan.change(path, text) or ""


def _change_files(ws: Workspace, plan: Plan) -> None:
    for path, goes in file_changes(ws, plan).items():
        if goes:
            files.remove(os.path.join(ws.root, path))
        else:
            files.edit(ws.path(path), partial(_changed, plan, path), in_conflict_too=True)


def carry_out(ws: Workspace, plan: Plan) -> list[str]:
    """The caller holds the apply lock. Returns what could not be done."""
    append(ws, [plan.tombstone])
    _rename_skills(ws, plan)
    for tree in (ws, *siblings(ws)):
        _change_files(tree, plan)
    for path in _our_files(ws):
        if path.endswith(files.SCRATCH):
            files.remove(path)
    refresh_views(ws)  # while the log still says where a forgotten lesson was promoted to
    for path in log_changes(ws, plan):
        _rewrite(ws, plan, path)
    discard_caches(ws)
    for event in plan.refile:
        file_capture(ws, event)
    problems = refresh_views(ws)
    discard_caches(ws)  # again, since it read the marked blocks before they were redrawn
    return problems


def leftovers(ws: Workspace, plan: Plan) -> list[str]:
    """Files in the memory that still have the text in their name or their bytes: as an id, or being no Markdown."""
    known: list[Phrase] = [erasure.describe(words, "") | {"words": words} for words in plan.words[:1]]

    def holds(text: str) -> bool:
        if text.isascii() and max(plan.words[0].split(), key=len) not in text.lower():
            return False  # most of the log, at a fraction of the cost
        return erasure.erase(text, known) != text

    def is_left(path: str) -> bool:
        with open(path, "rb") as file:
            blocks = map(b"".join, constrained_batches(_lines(file), jsonl.BLOCK_BYTES, strict=False))
            return holds(ws.relative(path)) or any(holds(block.decode("utf-8", "replace")) for block in blocks)

    paths = (path for path in _our_files(ws) if known and os.path.isfile(path) and not os.path.islink(path))
    return [ws.relative(path) for path in paths if is_left(path)]
