"""The followed instruction files → the events after which there is one lesson for each rule that they state."""

from __future__ import annotations

import os
from typing import NamedTuple

from scars.base import ScarsError
from scars.base.events import present
from scars.base.files import read_clean
from scars.base.ids import derive_id, fingerprint, lesson_id
from scars.base.records import Event, Lesson, LessonFields, Rule, StatedRule
from scars.learn.drafts import TITLE_CHARS, recorded
from scars.learn.instructions.lines import Line, lines
from scars.learn.known import Known
from scars.lessons.reading import parse_lesson
from scars.markdown.syntax import one_line
from scars.notice.opposites import contradicts, rule_covers, without_asking
from scars.privacy.redact import redact
from scars.workspace.workspace import Workspace

MAX_FILE_BYTES = 1 << 20


class Synced(NamedTuple):
    events: list[Event]
    lines: dict[str, list[Line]]  # of each file that was read anew
    problems: list[str]


def sync(ws: Workspace, before: dict[str, Event], readings: list[Event], session: str | None = None) -> Synced:
    """`before` holds the last instructions.read event of each file, `readings` the new ones. Nothing is written."""
    latest, read_now, problems = dict(before), {}, []
    for event in readings:
        file = event["file"]
        try:
            read_now[file] = _lines(ws, file, event.get("only"))
            latest[file] = event | {"rules": _stated_rules(read_now[file])}
        except (ScarsError, OSError) as problem:
            problems.append(str(problem))
            if file in before:  # it keeps its rules until it can be read again
                latest[file] = event | {"rules": before[file].get("rules", [])}
    stated = {file: [Line(**line) for line in event.get("rules", [])] for file, event in latest.items()}
    changes = _lesson_events(Known(ws), distinct_rules(stated), edited=before.keys() & read_now.keys())
    news = [event for file, event in latest.items() if not event.items() <= before.get(file, {}).items()]
    return Synced([event | present(session=session or "") for event in changes] + news, read_now, problems)


def _lesson_events(known: Known, wanted: dict[str, tuple[str, Line]], edited: set[str]) -> list[Event]:
    lessons = known.lessons()
    events = [_retired(old) for old in lessons if _is_outdated(old, wanted)]
    for key, (file, line) in wanted.items():
        if _is_missing(key, line, lessons):
            generation = len(known.history.about("lesson.recorded", key))
            events.append(_lesson(file, line, key, generation, known.today))
            if file in edited:
                events += _replaced(events[-1], lessons)
    return events


def distinct_rules(by_file: dict[str, list[Line]]) -> dict[str, tuple[str, Line]]:
    """By `pattern_key`. CLAUDE.md is often a copy of AGENTS.md, so the first line that states a rule stands for all.

    Where one line says "never" and another "not unless asked", the user may still ask.
    """
    stated = [(file, line, line.rule) for file, own in by_file.items() for line in own if line.rule]
    on_request = [without_asking(rule) for _, _, rule in stated if "unless_asked" in rule]
    distinct: dict[str, tuple[str, Line]] = {}
    for file, line, rule in stated:
        if "unless_asked" in rule or not any(_bans_the_same(other, rule) for other in on_request):
            distinct.setdefault(f"instruction:{derive_id(rule)}", (file, line))
    return distinct


def _bans_the_same(on_request: Rule, rule: Rule) -> bool:
    """A narrower ban, as on a forced push beside "push only when asked", is not the same."""
    is_narrower = not set(rule.get("commands", [])) <= set(on_request.get("commands", []))
    return rule_covers(on_request, rule) and rule.keys() <= on_request.keys() and not is_narrower


def _stated_rules(lines: list[Line]) -> list[StatedRule]:
    return [
        {"number": line.number, "text": line.text, "rule": line.rule, "context": line.context}
        for line in lines
        if line.rule
    ]


def _lines(ws: Workspace, file: str, only: list[str] | None) -> list[Line]:
    path = os.path.join(ws.root, file)
    if not os.path.lexists(path):
        return []
    text = redact(read_clean(path, MAX_FILE_BYTES).replace("\r", "\n"))
    if "\0" in text:
        raise ScarsError(f"{file} is not Markdown in UTF-8; save it as that, and import it again")
    written = [fingerprint(*line.split()) for line in text.split("\n")]
    return [line for line in lines(text, file) if only is None or written[line.number - 1] in only]


def _title(line: Line) -> str:
    return one_line(line.text, TITLE_CHARS)


def _is_outdated(lesson: Lesson, wanted: dict[str, tuple[str, Line]]) -> bool:
    key = lesson["pattern_key"] or ""
    if not key.startswith("instruction:") or lesson["state"] == "retired":
        return False
    return key not in wanted or _is_reworded(lesson, wanted[key][1])


def _is_reworded(lesson: Lesson, line: Line) -> bool:
    """One that the person has accepted is theirs to word."""
    return lesson["status"] == "confirmed" and lesson["title"].rstrip("# ") != _title(line).rstrip("# ")


def _is_missing(key: str, line: Line, lessons: list[Lesson]) -> bool:
    """What the person has rejected, or replaced by a newer remark, does not come back."""
    for lesson in lessons:
        is_live = lesson["state"] != "retired"
        if lesson["pattern_key"] != key:
            if is_live and lesson["rule"] == line.rule and lesson["origin"] != "instruction":
                return False
        elif is_live:
            if not _is_reworded(lesson, line):
                return False
        elif lesson["status"] != "superseded" or dict(lesson).get("superseded_by"):
            return False
    return True


def _lesson(file: str, line: Line, key: str, generation: int, today: str) -> Event:
    """In drafts/, out of git: a team shares the instruction file, and a hook may change no tracked file."""
    says_more = line.context not in line.text
    identity = derive_id(key, generation)
    name = lesson_id(today, bytes.fromhex(identity))
    fields: LessonFields = {
        "id": name,
        "title": _title(line),
        "date": today,
        "priority": "medium",
        "status": "confirmed",
        "origin": "instruction",
        "rule": line.rule,
        "pattern_key": key,
        "imported_from": file,
        "checklist": [f'{file} says: "{line.context}"' if says_more else f"This is a rule of {file}."],
    }
    return {"id": identity, **recorded(fields, "", f"drafts/{name}.md")}


def _replaced(recorded_event: Event, lessons: list[Lesson]) -> list[Event]:
    """A line that is added later is newer than anything that the user has said."""
    new = parse_lesson(recorded_event["markdown"], recorded_event["file"])
    said = (lesson for lesson in lessons if lesson["origin"] == "correction" and lesson["state"] != "retired")
    return [_retired(old) | {"by": new["id"]} for old in said if contradicts(old, new)]


def _retired(lesson: Lesson) -> Event:
    return {"type": "lesson.marked", "lesson": lesson["id"], "status": "superseded"}
