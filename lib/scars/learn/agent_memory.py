"""What the agent wrote to its own memory → a lesson, once. `memory_files` ends it when the memory no longer says so."""

from __future__ import annotations

import os

from scars.base.ids import derive_id
from scars.learn.memory_keys import key_of_line
from scars.markdown.syntax import bullet, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, LessonFields
    from scars.learn.known import Known

MAX_RULES = 10


def learn(known: Known, trigger: Event) -> list[Event]:
    from scars.learn.noticed import recording, saved_once

    is_feedback = "target" in trigger
    lessons = _feedback(trigger) if is_feedback else _rules(trigger["text"])
    if not os.path.isdir(os.path.dirname(trigger.get("file", ""))):  # another machine's: we cannot tell if it changes
        lessons = [fields | {"pattern_key": ""} for fields in lessons]
    events = [recording(known, trigger, fields, number) for number, fields in enumerate(lessons)]
    if is_feedback:
        # The id that `scars import` gives this file, so that the two never both bring it in.
        identity = derive_id("import", os.path.realpath(trigger["target"]))
        first = known.history.get(identity) or next((each for each in known.events if each.get("id") == identity), None)
        if first is None:
            events[0]["id"] = identity
        elif "ref" not in first:  # imported
            return []
    return [event for lesson in events for event in saved_once(known, trigger, lesson)]


def _feedback(trigger: Event) -> list[LessonFields]:
    from scars.lessons.reading import parse_lesson
    from scars.notice.plain.reader import rules_in

    memory = parse_lesson(trigger["text"], trigger["target"])
    opening = memory["body"].strip().partition("\n")[0]
    title = one_line(str(dict(memory).get("description") or opening or memory["title"]), 160)
    rules = rules_in(title)
    described = [line for line in trigger["text"].splitlines() if line.startswith("description:")]
    stated_in = described[0] if described and (rules or not rules_in(opening)) else opening
    # Claude Code shows its index of memories in every session, so our brief need not.
    fields: LessonFields = {
        "title": title,
        "origin": "instruction",
        "checklist": [one_line(memory["advice"] or title, 400)],
        "pattern_key": key_of_line(stated_in),
    }
    return [fields | {"rule": rule} for rule in (rules or rules_in(opening))[:MAX_RULES]] or [fields]


def _rules(text: str) -> list[LessonFields]:
    from scars.notice.plain.reader import rules_in

    found: list[LessonFields] = []
    for line in text.splitlines():
        words = bullet(line) or line
        fields: LessonFields = {
            "title": one_line(words, 160),
            "origin": "instruction",
            "pattern_key": key_of_line(line),
        }
        found += [fields | {"rule": rule} for rule in rules_in(words)]
    return found[:MAX_RULES]
