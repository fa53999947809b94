"""Changing some fields of a lesson's file. Every other line stays as its author wrote it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scars.lessons.writing import MORE_TRIGGER, TRIGGER, set_fields
from scars.markdown.frontmatter import read_front_matter

if TYPE_CHECKING:
    from scars.base.records import Record

UNDER_TRIGGER = (*TRIGGER, *MORE_TRIGGER.split())


def with_changes(text: str, changes: Record, old_title: str) -> str:
    """`changes` has the lesson record's names. None empties a field."""
    written, body, _ = read_front_matter(text)
    fields = dict(changes)
    trigger = written.get("trigger")
    if isinstance(trigger, dict) and not fields.keys().isdisjoint(UNDER_TRIGGER):
        fields["trigger"] = trigger | {name: fields.pop(name) for name in UNDER_TRIGGER if name in fields}
    heading = f"# {old_title}"
    if "title" in fields and "title" not in written and heading in body:
        front = text[: len(text) - len(body)]
        text = front + body.replace(heading, f"# {fields.pop('title')}", 1)
    return set_fields(text, fields)
