"""What the agent wrote to its own memory → a lesson, once."""

from __future__ import annotations

import os

from scars.base.ids import derive_id
from scars.markdown.syntax import bullet, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, LessonFields
    from scars.learn.known import Known

MAX_RULES = 10


def learn(known: Known, trigger: Event) -> list[Event]:
    from scars.learn.noticed import recording, saved_once

    if "target" not in trigger:
        lessons = [recording(known, trigger, fields, number) for number, fields in enumerate(_rules(trigger["text"]))]
        return [event for lesson in lessons for event in saved_once(known, trigger, lesson)]
    # The id that `scars import` gives this file, so that the two never both bring it in.
    identity = derive_id("import", os.path.realpath(trigger["target"]))
    if known.history.get(identity) or any(event.get("id") == identity for event in known.events):
        return []
    return saved_once(known, trigger, recording(known, trigger, _feedback(trigger)) | {"id": identity})


def _feedback(trigger: Event) -> LessonFields:
    from scars.lessons.reading import parse_lesson
    from scars.notice.plain.reader import rules_in

    memory = parse_lesson(trigger["text"], trigger["target"])
    opening = memory["body"].strip().partition("\n")[0]
    title = one_line(str(dict(memory).get("description") or opening or memory["title"]), 160)
    rules = rules_in(title) or rules_in(opening)
    # Claude Code shows its index of memories in every session, so our brief need not.
    fields: LessonFields = {
        "title": title,
        "origin": "instruction",
        "checklist": [one_line(memory["advice"] or title, 400)],
    }
    return fields | {"rule": rules[0] if rules else None}


def _rules(text: str) -> list[LessonFields]:
    from scars.notice.plain.reader import rules_in

    found: list[LessonFields] = []
    for line in text.splitlines():
        title = one_line(bullet(line) or line, 160)
        found += [{"title": title, "origin": "instruction", "rule": rule} for rule in rules_in(bullet(line) or line)]
    return found[:MAX_RULES]
