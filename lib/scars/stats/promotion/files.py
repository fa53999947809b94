"""Promoted lessons in the files that hosts load: a marked block of MEMORY.md or its like, and SKILL.md."""

from __future__ import annotations

import os
from functools import partial

from scars.base import ScarsError, files
from scars.base.ids import fingerprint
from scars.base.plain_text import plain
from scars.index.index import open_index
from scars.index.lookup import is_personal, lessons_named
from scars.lessons.writing import set_fields
from scars.log.history import open_history
from scars.markdown.blocks import get_block, set_block
from scars.markdown.frontmatter import read_front_matter
from scars.stats.promotion import texts
from scars.stats.promotion.levels import obstacle
from scars.workspace.git import may_be_committed, may_change

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Event, Lesson
    from scars.workspace.workspace import Workspace

CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")


def _outside_git(ws: Workspace, *parts: str) -> str:
    path = ws.path(*parts)
    if ".git" in ws.relative(path).lower().split("/"):
        raise ScarsError(f"{os.path.join(*parts)!r} lies in git's own folder, so nothing is promoted to it")
    return path


def memory_path(ws: Workspace, name: str) -> str:
    """Where a file's name leads. It comes from a lesson, an event or the settings, so it is held to Markdown here."""
    path = ws.memory_file() if name == "MEMORY.md" else _outside_git(ws, name)
    if not path.lower().endswith(".md"):
        raise ScarsError(f"{name!r} is not a Markdown file, so nothing is promoted to it")
    has_claude_file = any(os.path.exists(os.path.join(ws.root, file)) for file in CLAUDE_FILES)
    if ws.relative(path) in CLAUDE_FILES and not has_claude_file and os.path.exists(ws.path("AGENTS.md")):
        return memory_path(ws, "AGENTS.md")  # Claude Code stops loading it once a CLAUDE.md exists
    return path


def target_name(ws: Workspace, lesson: Lesson) -> str:
    named = [name for name in lesson["promoted_to"] if name.lower().endswith(".md")]
    name: str = named[0] if named else ws.settings["promote"]["file"]
    return name


def promotable(db: sqlite3.Connection, lesson_id: str) -> Lesson | None:
    found = lessons_named(db, lesson_id)
    return found[0] if len(found) == 1 and not obstacle(found[0]) else None


def _moves(ws: Workspace) -> list[Event]:
    history = open_history(ws)
    return history.events(type="lesson.promoted") + history.events(type="lesson.demoted")


def placed(ws: Workspace, db: sqlite3.Connection) -> dict[str, list[Lesson]]:
    """Each file that has ever been promoted to, with the lessons that belong there now."""
    history, moves = open_history(ws), _moves(ws)
    by_path: dict[str, list[Lesson]] = {}
    wanted: list[tuple[str, Lesson | None]] = [(name, None) for name in {str(move.get("into")) for move in moves}]
    for lesson_id in sorted({str(move.get("lesson")) for move in moves}):
        if history.stats_of(lesson_id)["level"] != "memory":
            continue
        lesson = promotable(db, lesson_id)
        if lesson:
            wanted.append((target_name(ws, lesson), lesson))
    for name, lesson in wanted:
        try:
            by_path.setdefault(memory_path(ws, name), []).extend([lesson] if lesson else [])
        except ScarsError:  # `promote` and the handler have said so
            continue
    return {path: _as_shown_in(ws, path, lessons) for path, lessons in by_path.items()}


def _as_shown_in(ws: Workspace, path: str, lessons: list[Lesson]) -> list[Lesson]:
    """A draft that confirmed itself holds captured words that no person has read, and those stay out of git."""
    if not any(lesson["origin"] for lesson in lessons):
        return lessons
    from scars.memory.expire import DRAFTS  # it would add 8 ms to every `promote`

    unread = [lesson for lesson in lessons if lesson["origin"] and lesson["path"].startswith(f"{ws.folder}/{DRAFTS}/")]
    if not unread or not may_be_committed(ws, path):
        return lessons
    return [texts.without_captured_words(lesson) if lesson in unread else lesson for lesson in lessons]


def _teammates_lines(ws: Workspace, text: str) -> dict[str, str]:
    """Those of lessons that another clone promoted. Without `init --shared`, our log has never heard of that."""
    db = open_index(ws, "folders")
    ours = {plain(str(move.get("lesson")), 60) for move in _moves(ws)}
    lines = {name: line for name, line in texts.lines_in(text).items() if name not in ours}
    retired = {name for name in lines for lesson in lessons_named(db, name) if lesson["state"] == "retired"}
    return {name: line for name, line in lines.items() if name not in retired}


def _fitted(ws: Workspace, lessons: list[Lesson], path: str, text: str) -> str:
    """As many as will load. The user's own lines have the first claim on the room."""
    kept = _teammates_lines(ws, text) if ws.repository else {}
    for count in range(min(len(lessons), texts.MAX_MEMORY_LINES), 0, -1):
        result = texts.with_lessons(text, lessons[:count], kept)
        if not texts.load_problem(result, ws.relative(path)):
            return result
    return texts.with_lessons(text, [], kept)


def _skill_folders(ws: Workspace, lesson_id: str) -> list[str]:
    """Found by the end of their name, since the title in it may have changed."""
    parents = [_outside_git(ws, folder) for folder in ws.settings["promote"]["skill_folders"]]
    names = [(parent, name) for parent in parents if os.path.isdir(parent) for name in os.listdir(parent)]
    ours = [pair for pair in names if pair[1].startswith("scars-") and pair[1].endswith(fingerprint(lesson_id))]
    return [_outside_git(ws, *pair) for pair in ours]


def _skill_name(ws: Workspace, lesson: Lesson) -> str:
    return next(map(os.path.basename, _skill_folders(ws, lesson["id"])), texts.skill_name(lesson))


def _create_skill(ws: Workspace, lesson: Lesson, step: int) -> None:
    """Skills are kept out of git, so each checkout writes its own: once, in case the user then deletes it."""
    done = f"skill:{ws.writer}:{step}:{fingerprint(lesson['id'])}"
    if open_history(ws).get(done):
        return
    name = _skill_name(ws, lesson)
    for parent in ws.settings["promote"]["skill_folders"]:
        files.create(_outside_git(ws, parent, name, ".gitignore"), "*\n")
        files.create(_outside_git(ws, parent, name, "SKILL.md"), texts.skill_text(lesson, name, ""))
    from scars.log.append import append

    append(ws, [{"id": done, "type": "change.applied", "ref": done}])


def _update_skills(ws: Workspace, lesson_id: str, lesson: Lesson | None) -> None:
    """With no lesson the skill goes, unless the user has added to it."""
    for folder in _skill_folders(ws, lesson_id):
        path = ws.path(folder, "SKILL.md")
        text = files.read_if_present(path)
        if text is None or get_block(text, "skill") is None:
            continue
        if lesson:
            files.edit(path, partial(texts.skill_text, lesson, os.path.basename(folder)))
        elif read_front_matter(set_block(text, "skill", ""))[1].strip():
            files.edit(path, lambda text: set_block(text, "skill", ""))
        else:
            files.remove(path)
            if os.listdir(folder) == [".gitignore"]:
                files.remove(os.path.join(folder, ".gitignore"))
                os.rmdir(folder)


def move(ws: Workspace, events: list[Event]) -> None:
    """Create what the moves need and note it in the lessons. `refresh` keeps the contents current from then on."""
    db = open_index(ws)
    unwritten = placed(ws, db)
    for event in events:
        lessons = lessons_named(db, event["lesson"])
        if len(lessons) == 1 and not is_personal(lessons[0]):
            _move(ws, lessons[0], open_history(ws).stats_of(event["lesson"])["level"], unwritten)


def _move(ws: Workspace, lesson: Lesson, level: str, unwritten: dict[str, list[Lesson]]) -> None:
    name = target_name(ws, lesson)
    skill = _skill_name(ws, lesson)
    if level == "memory" and lesson["state"] == "confirmed":
        path = memory_path(ws, name)
        if path in unwritten:
            files.edit(path, partial(_fitted, ws, unwritten.pop(path), path))
    # A file that the lesson itself chose stays named, for its next promotion.
    promoted_to = [old for old in lesson["promoted_to"] if old != ws.settings["promote"]["file"] or level != "lesson"]
    if level == "memory" and name not in promoted_to:
        promoted_to.append(name)
    skills = [old for old in lesson["related_skills"] if old != skill]
    if level == "skill":
        skills.append(skill)
    fields = {"promoted_to": promoted_to, "related_skills": skills}
    changes = {key: value for key, value in fields.items() if lesson.get(key) != value}
    files.edit(ws.path(lesson["path"]), lambda text: text and set_fields(text, changes))


def refresh(ws: Workspace) -> list[str]:
    """A block that a host's rewrite dropped comes back. A file that was deleted does not."""
    moves = _moves(ws)
    if not moves:
        return []
    db = open_index(ws, "folders")
    history = open_history(ws)
    for path, lessons in placed(ws, db).items():
        if os.path.isfile(path) and may_change(ws, path):
            files.edit(path, partial(_fitted, ws, lessons, path))
    for lesson_id in {str(move.get("lesson")) for move in moves if move.get("level") == "skill"}:
        stats = history.stats_of(lesson_id)
        lesson = promotable(db, lesson_id) if stats["level"] == "skill" else None
        if lesson:
            _create_skill(ws, lesson, stats["step"])
        _update_skills(ws, lesson_id, lesson)
    return []
