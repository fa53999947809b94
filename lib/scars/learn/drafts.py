"""The lesson.recorded events for new lessons. Those drawn from the user's words go to the git-ignored drafts/."""

from __future__ import annotations

from scars.base.events import present
from scars.base.ids import derive_id, lesson_id
from scars.language.words import terms
from scars.learn.known import result_id
from scars.lessons.writing import USER_SAID, render_lesson
from scars.markdown.syntax import code, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, LessonFields, Remark

TITLE_CHARS = 200
QUOTATION_CHARS = 400


def recorded(fields: LessonFields, body: str, file: str) -> Event:
    markdown = render_lesson(fields | {"title": ""}, f"\n# {fields['title']}\n{body}")
    return {
        "type": "lesson.recorded",
        **present(lesson=fields["id"], origin=fields.get("origin") or "user", file=file, title=fields["title"]),
        **present(pattern_key=fields.get("pattern_key", ""), markdown=markdown),
    }


def from_remark(trigger: Event, remark: Remark, identity: str, today: str, supersedes: list[str]) -> Event:
    """Said once is enough, so it is confirmed. It is dated by the remark, since a newer one may replace it."""
    fields: LessonFields = {
        "title": one_line(remark["text"], TITLE_CHARS),
        "status": "confirmed",
        "rule": remark["rule"],
        "priority": "low" if remark.get("weak") else "medium",
    }
    is_told_in_the_brief = remark["rule"]["before"] == "start" or "then" in remark["rule"]
    if not is_told_in_the_brief and len(trigger["text"]) <= QUOTATION_CHARS:  # the rest may say why, or what to do
        fields["checklist"] = [_quotation(trigger)]
    event = _draft(trigger, identity, today, fields | {"supersedes": supersedes})
    return event | present(ts=trigger.get("ts", ""))


def from_correction(trigger: Event, today: str) -> Event:
    """For one that a program hands in, with the keywords, command or file on which it is to fire."""
    command, target = trigger.get("command"), trigger.get("target")
    fields: LessonFields = {
        "title": one_line(trigger["text"], 80),
        "status": "draft",
        "checklist": [_quotation(trigger)],
        "keywords": trigger.get("keywords", []),
        "pattern_key": key_of(trigger),
    }
    if command or target:
        fields |= {"action_type": "exec" if command else "write", "exact_command": command, "exact_file": target}
    return _draft(trigger, result_id(trigger["id"]), today, fields)


def key_of(trigger: Event) -> str:
    """The same for the same correction of the same command or file."""
    return "words:" + derive_id(trigger.get("command"), trigger.get("target"), *terms(trigger["text"]))


def _draft(trigger: Event, identity: str, today: str, fields: LessonFields) -> Event:
    name = lesson_id(trigger.get("ts") or today, bytes.fromhex(identity))
    fields = {"id": name, "date": today, "priority": "medium", "origin": "correction", **fields}
    body = f"\n## Correction\n{code(trigger['text'])}\n"
    mistake = trigger.get("command") or trigger.get("target")
    if mistake:
        body += f"\n## Mistake\n{code(mistake)}\n"
    event = recorded(fields, body, f"drafts/{name}.md")
    return {"id": identity, **event, **present(ref=trigger["id"], session=trigger.get("session", ""))}


def _quotation(trigger: Event) -> str:
    return f'{USER_SAID}: "{one_line(trigger["text"], QUOTATION_CHARS)}"'
