"""Finding other tools' notes, and turning them into events for this workspace."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from glob import escape, glob

from scars.base.errors import ScarsError
from scars.base.files import read_bytes, read_clean
from scars.base.places import is_inside
from scars.base.records import Event, Lesson
from scars.hosts.homes import home
from scars.index.index import open_index
from scars.index.lookup import project_lessons
from scars.index.sweep import NOT_LESSONS
from scars.lessons.imports import Note, import_events, read_notes
from scars.lessons.reading import parse_lesson
from scars.log.history import open_history
from scars.privacy.redact import redact
from scars.workspace.workspace import MARKER, Workspace

Warn = Callable[[str], None]
MAX_SOURCE_BYTES = 16 << 20
IN_A_PROJECT = (".learnings/*.[mM][dD]", ".claude/hookify.*.md", "memory/feedback_*.md", "memory/lessons.md")


def _matching(folder: str, pattern: str) -> list[str]:
    """Never through a link that leads out of the folder: a cloned project may have set it."""
    real, resolved = os.path.realpath(folder), cache(os.path.realpath)

    def stays_inside(path: str) -> bool:
        return is_inside(resolved(path if os.path.islink(path) else os.path.dirname(path)), real)

    paths = sorted(glob(os.path.join(escape(folder), pattern), recursive=True))
    paths = [path for path in paths if os.path.isfile(path) and stays_inside(path)]
    return [path for path in paths if os.path.basename(path).lower() not in NOT_LESSONS]


def usual_places(project: str) -> list[str]:
    slug = re.sub(r"[^A-Za-z0-9]", "-", os.path.realpath(project))
    feedback = _matching(os.path.join(home("claude"), "projects", slug, "memory"), "feedback[_-]*.md")
    return [path for pattern in IN_A_PROJECT for path in _matching(project, pattern)] + feedback


def source_files(path: str) -> list[str]:
    """A file itself; a project's usual places; all the Markdown in any other folder."""
    if not os.path.isdir(path):
        return [path]
    if any(os.path.exists(os.path.join(path, mark)) for mark in (MARKER, ".git", ".learnings", ".claude")):
        return usual_places(path)
    return _matching(path, "hookify.*.md" if os.path.abspath(path).endswith("/.claude") else "**/*.[mM][dD]")


def _notes(ws: Workspace, path: str, warn: Warn) -> list[Note]:
    try:
        text = read_bytes(path, MAX_SOURCE_BYTES).decode("utf-8", "replace")
        if "\0" in text or not path.lower().endswith((".md", ".markdown", ".txt")):
            raise ScarsError(f"{path} is not Markdown in UTF-8; save it as that, and import it again")
    except (ScarsError, OSError) as problem:
        warn(str(problem))
        return []
    return read_notes(text, ws.relative(os.path.realpath(path)))


def _parsed(ws: Workspace, paths: Iterable[str]) -> Iterator[Lesson]:
    for path in paths:
        with suppress(ScarsError):  # `doctor` names such a file
            yield parse_lesson(redact(read_clean(path, MAX_SOURCE_BYTES)), ws.relative(path))


def read_sources(ws: Workspace, paths: Iterable[str], warn: Warn) -> list[Note]:
    return [note for path in paths for note in _notes(ws, path, warn)]


def new_lessons(ws: Workspace, notes: Iterable[Note]) -> list[Event]:
    """The index holds neither bodies nor raw captures, but spares us reading the lessons with other titles."""
    indexed = {row[0]: row[1:] for row in project_lessons(open_index(ws), "path, id, json_extract(record, '$.title')")}
    names: list[str] = []
    unread = defaultdict(list)
    for path in _matching(ws.path("memory", "lessons"), "**/*.[mM][dD]"):
        known = indexed.get(ws.relative(path))
        for name, title in [known] if known else ((each["id"], each["title"]) for each in _parsed(ws, [path])):
            names += name, os.path.basename(path)[:-3]
            unread[title].append(path)
    recorded = open_history(ws).events(type="lesson.recorded")
    return list(import_events(notes, names, lambda title: _parsed(ws, unread.pop(title, [])), recorded))
