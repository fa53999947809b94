"""New lessons, their statuses, and the raw captures."""

from __future__ import annotations

import os

from scars.base import ScarsError, files
from scars.base.phrases import counted
from scars.base.places import is_inside
from scars.index.index import open_index
from scars.index.lookup import is_personal, lessons_named
from scars.lessons.reading import parse_lesson
from scars.lessons.writing import set_fields
from scars.log.history import open_history
from scars.markdown.blocks import set_block
from scars.markdown.syntax import code, one_line
from scars.workspace.ignoring import PRIVATE_FOLDERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson
    from scars.workspace.workspace import Workspace


def _lesson_path(ws: Workspace, file: str) -> str:
    path = ws.in_memory("lessons", file)
    if not is_inside(path, ws.in_memory("lessons")) or not path.endswith(".md"):
        raise ScarsError(f"{file!r} is not a Markdown file under {ws.folder}/lessons")
    return path


def create(ws: Workspace, event: Event) -> None:
    path = _lesson_path(ws, event["file"])
    created = files.create(path, event["markdown"], private=event["file"].partition("/")[0] in PRIVATE_FOLDERS)
    if not created and files.read_text(path) != event["markdown"]:
        raise ScarsError(f"{ws.relative(path)} exists with other text, so {event['lesson']} was not written there")


def explain(ws: Workspace, event: Event) -> None:
    """Only within drafts/: git may see a lesson that has left it, and these are captured words."""

    def with_reason(text: str) -> str:
        checks = parse_lesson(text, path)["checklist"]
        return text if event["check"] in checks else set_fields(text, {"checklist": [*checks, event["check"]]})

    path = _lesson_path(ws, f"drafts/{event['lesson']}.md")
    waiting = [] if os.path.exists(path) else open_history(ws).pending()
    if event["lesson"] in (each["lesson"] for each in waiting if each["type"] == "lesson.recorded"):
        raise FileNotFoundError(f"{event['lesson']} is still to be written")
    files.edit(path, lambda text: text and with_reason(text), private=True)


def _fields_after(event: Event, lesson: Lesson) -> dict[str, object]:
    fields: dict[str, object] = {"status": event["status"]}
    if event.get("by"):
        fields["superseded_by"] = event["by"]
    if event["status"] != "accepted":
        return fields
    if lesson["origin"] == "habit" and lesson["state"] == "draft" and lesson["rule"]:
        # Until now it only advised. With the user's word, it sends the agent back.
        fields["rule"] = {key: value for key, value in lesson["rule"].items() if key != "then"}
    revived = {"superseded_by": None, "enabled": True}  # whatever else retired it goes too
    return fields | {name: value for name, value in revived.items() if name in lesson}


def mark(ws: Workspace, event: Event) -> None:
    """A draft that the user accepts leaves drafts/. One that confirmed itself stays there, and so out of git."""
    lessons = [lesson for lesson in lessons_named(open_index(ws), event["lesson"]) if not is_personal(lesson)]
    if len(lessons) > 1:
        raise ScarsError(f"{event['lesson']} names {len(lessons)} lessons, so none was marked; give each its own id")
    if not lessons or (event["status"] == "confirmed" and lessons[0]["state"] != "draft"):
        return
    path = ws.path(lessons[0]["path"])
    fields = _fields_after(event, lessons[0])
    files.edit(path, lambda text: text and set_fields(text, fields))
    folder, name = os.path.split(path)
    leaves_drafts = event["status"] == "accepted" and folder == ws.in_memory("lessons", "drafts")
    if leaves_drafts and not os.path.lexists(_lesson_path(ws, name)):
        os.rename(path, _lesson_path(ws, name))


def file_capture(ws: Workspace, event: Event) -> None:
    """The count comes from the log, so that filing the same event twice changes nothing."""
    repeats = open_history(ws).about("capture.filed", event["file"])
    days = sorted(repeat["ts"][:10] for repeat in repeats) or [event["ts"][:10]]
    sessions = len({repeat.get("session") for repeat in repeats})
    heading = f"# {one_line(event['text'], 80)}\n\n{code(event['text'])}\n"
    if event.get("output"):
        heading += f"\n## Output\n{code(event['output'])}\n"
    seen = f"Seen {len(days)}× in {counted(sessions, 'session')}, {days[0]} to {days[-1]}."
    files.edit(_lesson_path(ws, event["file"]), lambda text: set_block(text or heading, "seen", seen), private=True)
