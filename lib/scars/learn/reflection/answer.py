"""What the model returns → lessons. Each goes through the checks of `scars add`, and is dropped if it fails one."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from scars.base import ScarsError
from scars.base.plain_text import plain
from scars.learn.authoring.vetting import vet
from scars.learn.known import Known
from scars.learn.noticed import recording, saved_once
from scars.learn.teach import storable
from scars.notice.trigger import trigger

if TYPE_CHECKING:
    from scars.base.records import Event, LessonFields, Record
    from scars.learn.reflection.question import Turn
    from scars.workspace.workspace import Workspace

MAX_LESSONS = 10
MAX_ANSWER_CHARS = 200_000
MAX_TEXT_CHARS = 300


def proposals_in(printed: str) -> list[object]:
    """The object may stand in a code fence, or in the envelope of a command line that prints JSON."""
    if len(printed) > MAX_ANSWER_CHARS:
        raise ScarsError(f"it printed more than {MAX_ANSWER_CHARS:,} characters")
    try:
        answer = json.loads(printed[printed.find("{") : printed.rfind("}") + 1])
    except (ValueError, RecursionError):
        raise ScarsError(f"it printed no JSON object: {plain(printed, 80)!r}") from None
    answer = answer.get("structured_output") or answer
    if isinstance(answer, dict) and isinstance(answer.get("lessons"), list):
        return list(answer["lessons"])
    if isinstance(answer, dict) and isinstance(answer.get("result"), str):
        return proposals_in(answer["result"])
    raise ScarsError('its answer has no list of "lessons"')


def lessons_from(
    ws: Workspace, proposals: list[object], turns: list[Turn], warn: Callable[[str], None]
) -> Iterator[Event]:
    if len(proposals) > MAX_LESSONS:
        warn(f"learn.command gave {len(proposals)} lessons; only the first {MAX_LESSONS} are read")
    known = Known(ws)
    for number, proposal in enumerate(proposals[:MAX_LESSONS], 1):
        try:
            fields, turn = _checked(ws, proposal, turns)
        except ScarsError as error:
            warn(f"lesson {number} of learn.command was dropped: {error}")
            continue
        source = trigger("reflection", turn.prompt, turn.words)
        yield source
        yield from saved_once(known, source, recording(known, source, storable(fields), number))


def _checked(ws: Workspace, proposal: object, turns: list[Turn]) -> tuple[LessonFields, Turn]:
    if not isinstance(proposal, dict):
        raise ScarsError("it is no JSON object")
    number = proposal.get("turn")
    if type(number) is not int or not 1 <= number <= len(turns):
        raise ScarsError("it names none of the turns")
    title, rule = proposal.get("title"), proposal.get("rule")
    if not isinstance(title, str) or not title.strip() or not isinstance(rule, dict):
        raise ScarsError("it needs a title and a rule")
    breaking, allowed = _texts(proposal, "breaks"), _texts(proposal, "allows")
    # A strict schema makes a model fill in every key.
    conditions = {key: value for key, value in rule.items() if value not in (None, "", [], False)}
    if conditions.get("then") == "pause":  # that is for a person to insist on
        del conditions["then"]
    fields: LessonFields = {
        "title": plain(title, MAX_TEXT_CHARS),
        "checklist": [plain(check, MAX_TEXT_CHARS) for check in _texts(proposal, "check")[:3]],
        "rule": vet(ws, title, conditions, breaking, allowed).rule,
        "must_match": breaking,
        "must_not_match": allowed,
        "origin": "correction",
        "written_by": "learn.command",
    }
    return fields, turns[number - 1]


def _texts(proposal: Record, key: str) -> list[str]:
    value = proposal.get(key) or []
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise ScarsError(f"`{key}` must be a list of texts")
    return items
