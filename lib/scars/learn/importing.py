"""Finding other tools' notes, and turning them into events for this workspace."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from glob import escape, glob

from scars.base import ScarsError
from scars.base.files import read_bytes, read_clean
from scars.base.places import NOT_LESSONS, is_inside
from scars.base.records import Event, Lesson
from scars.hosts import claude
from scars.index.index import open_index
from scars.index.lookup import project_lessons
from scars.lessons.imports import Note, Reading, import_events, read_notes
from scars.lessons.reading import parse_lesson
from scars.log.history import open_history
from scars.privacy.redact import redact
from scars.workspace.finding import MARKER
from scars.workspace.git import git
from scars.workspace.workspace import Workspace

PassOver = Callable[[str, str], None]  # told a path, and why it is not read
MAX_SOURCE_BYTES = 16 << 20
NO_LESSON = "a file of this name describes its folder; name it alone to import it"
MARKDOWN = (".md", ".markdown", ".txt")
IN_A_PROJECT = (
    ".learnings/**/*",
    ".claude/hookify.*.md",
    "memory/feedback_*.md",
    "memory/lessons.md",
    "tasks/[lL][eE][sS][sS][oO][nN][sS].md",
    ".claude/lessons.md",
    "L[eE][sS][sS][oO][nN][sS].md",
    "LEARNINGS.md",
    "docs/solutions/**/*",
)
INSTRUCTIONS = (
    *("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md", ".cursorrules"),
    *(".claude/rules/**/*.md", ".cursor/rules/**/*.mdc", ".github/copilot-instructions.md"),
)


def _ignore(path: str, reason: str) -> None:
    """For callers that want only the files."""


def _matching(folder: str, pattern: str, pass_over: PassOver = _ignore) -> list[str]:
    """Never through a link that leads out of the folder: a cloned project may have set it."""
    real = os.path.realpath(folder)
    resolved = cache(os.path.realpath)
    found = []
    for path in sorted(glob(os.path.join(escape(folder), pattern), recursive=True)):
        if os.path.isdir(path):
            continue
        if not is_inside(resolved(path if os.path.islink(path) else os.path.dirname(path)), real):
            pass_over(path, "it is reached by a link that leads out of the folder; name it to import it")
        elif not os.path.isfile(path):
            pass_over(path, "it is no regular file")
        elif pattern.endswith("/*") and not path.lower().endswith((".md", ".markdown", ".mdc")):
            pass_over(path, "it is not Markdown")
        elif os.path.basename(path).lower() in NOT_LESSONS:
            pass_over(path, NO_LESSON)
        else:
            found.append(path)
    return found


def claude_memories(project: str, pass_over: PassOver = _ignore) -> list[str]:
    """Claude Code files them under the name of the repository's main checkout, and once did under the project's."""
    common = git(Workspace(project), "rev-parse", "--path-format=absolute", "--git-common-dir")
    top = git(Workspace(project), "rev-parse", "--show-toplevel")
    roots = [project, *([top.rstrip("\n")] if top else [])]
    if common and common.rstrip("\n").endswith("/.git"):
        roots.append(os.path.dirname(common))
    names = dict.fromkeys(re.sub(r"[^A-Za-z0-9]", "-", os.path.realpath(root)) for root in roots)
    folders = [os.path.join(claude.home(), "projects", name, "memory") for name in names]
    return [path for folder in folders for path in _matching(folder, "**/*.md", pass_over)]


def usual_places(project: str, pass_over: PassOver = _ignore) -> list[str]:
    own = [path for pattern in IN_A_PROJECT for path in _matching(project, pattern, pass_over)]
    return own + claude_memories(project, pass_over)


def instruction_files(project: str) -> list[str]:
    return [path for pattern in INSTRUCTIONS for path in _matching(project, pattern)]


def named_files(paths: Sequence[str], pass_over: PassOver) -> list[str]:
    """Among several, a README is there because the shell expanded `*.md`."""
    found = []
    for path in paths:
        if len(paths) > 1 and os.path.basename(path).lower() in NOT_LESSONS:
            pass_over(path, NO_LESSON)
        else:
            found += source_files(path, pass_over)
    return found


def source_files(path: str, pass_over: PassOver = _ignore) -> list[str]:
    """A file itself; a project's usual places; all the Markdown in any other folder."""
    if not os.path.isdir(path):
        return [path]
    if any(os.path.exists(os.path.join(path, mark)) for mark in (MARKER, ".git", ".learnings", ".claude")):
        return usual_places(path, pass_over)
    return _matching(path, "hookify.*.md" if os.path.abspath(path).endswith("/.claude") else "**/*", pass_over)


def read_source(ws: Workspace, path: str) -> Reading:
    """Raises ScarsError or OSError for a file that cannot be read."""
    text = read_bytes(path, MAX_SOURCE_BYTES).decode("utf-8", "replace")
    source = ws.relative(os.path.realpath(path))
    if "\0" in text or not path.lower().endswith(MARKDOWN):
        raise ScarsError(f"{path} is not Markdown in UTF-8; save it as that, and import it again")
    reading = read_notes(text, source, is_inside(os.path.realpath(path), os.path.join(ws.memory, "lessons")))
    if reading.notes and _is_untyped_memory(path, text):
        return Reading([], "it is a memory without `type: feedback`; if it is a lesson, add that line")
    return reading


def _is_untyped_memory(path: str, text: str) -> bool:
    """Claude Code's memory also holds plain notes on the project. Its older feedback is known by the file's name."""
    if not is_inside(os.path.realpath(path), os.path.realpath(os.path.join(claude.home(), "projects"))):
        return False
    kind = str(dict(parse_lesson(text, path)).get("type", "")).lower()
    return kind != "feedback" and not os.path.basename(path).lower().startswith(("feedback", "lessons"))


def _parsed(ws: Workspace, paths: Iterable[str]) -> Iterator[Lesson]:
    for path in paths:
        with suppress(ScarsError):  # `doctor` names such a file
            yield parse_lesson(redact(read_clean(path, MAX_SOURCE_BYTES)), ws.relative(path))


def changed_notes(ws: Workspace, notes: Iterable[Note]) -> dict[str, str]:
    """By event id, the lessons whose original says something else now than when it was imported."""
    earlier = {event["id"]: event for event in open_history(ws).events(type="lesson.recorded")}
    changed = {}
    for note in notes:
        event = earlier.get(note.event_id)
        if event and event.get("markdown") and _said(event["markdown"]) != _said(redact(note.markdown)):
            changed[note.event_id] = event["lesson"]
    return changed


def _said(markdown: str) -> tuple[object, ...]:
    lesson = parse_lesson(markdown, "lesson.md")
    return lesson["advice"], lesson["checklist"], lesson["rule"]


def new_lessons(ws: Workspace, notes: Iterable[Note]) -> list[Event]:
    """The events for the notes that are new. Only lessons with a note's title are read in full, to compare them."""
    indexed = {row[0]: row[1:] for row in project_lessons(open_index(ws), "path, id, json_extract(record, '$.title')")}
    names: list[str] = []
    unread = defaultdict(list)
    for path in _matching(ws.in_memory("lessons"), "**/*.[mM][dD]"):
        known = indexed.get(ws.relative(path))
        named = [known] if known else [(lesson["id"], lesson["title"]) for lesson in _parsed(ws, [path])]
        for name, title in named:
            names += [name, os.path.basename(path)[:-3]]
            unread[title].append(path)
    recorded = open_history(ws).events(type="lesson.recorded")
    return list(import_events(notes, names, lambda title: _parsed(ws, unread.pop(title, [])), recorded))
