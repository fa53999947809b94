"""What registering with a host, or leaving it, would change. A plan only reads."""

from __future__ import annotations

import os
from typing import NamedTuple

from scars import hosts
from scars.base import ScarsError
from scars.base.files import read_if_present
from scars.base.records import Settings
from scars.hosts.launch import Launch, options_of
from scars.hosts.registration import OwnFile, Part, Setup, skill_text


class Change(NamedTuple):
    part: Part
    verb: str  # create, add to, update, take out of, delete


class Plan(NamedTuple):
    host: str
    changes: list[Change]
    commands: list[list[str]]
    remaining: str = ""  # what only the person can do
    problem: str = ""  # why this host is left alone


def registration(host: str, options: list[str], settings: Settings) -> Setup:
    """Without `options`, those that the hook is registered with now are kept."""
    setup = hosts.setup_of(host, Launch(options), settings)
    registered = [command for part in setup.parts for command in part.commands_in(text_of(part))]
    if registered and not options:
        setup = hosts.setup_of(host, Launch(options_of(registered[0])), settings)
    if setup.skills:
        skill = OwnFile(os.path.join(setup.skills, "scars", "SKILL.md"), skill_text())
        setup = setup._replace(parts=[*setup.parts, skill])
    return setup


def text_of(part: Part) -> str:
    return read_if_present(part.path) or ""


def plan_for(host: str, options: list[str], settings: Settings, remove: bool) -> Plan:
    try:
        setup = registration(host, options, settings)
        verbs = [_removal(part) if remove else _addition(part) for part in setup.parts]
    except (ScarsError, OSError) as problem:
        return Plan(host, [], [], problem=str(problem))
    changes = [Change(part, verb) for part, verb in zip(setup.parts, verbs, strict=True) if verb]
    if remove:
        return Plan(host, changes, list(setup.undo_commands) if changes else [])
    # What remains is about the hook. A new text of the skill asks nothing of the person.
    if all(change.part.path.endswith("SKILL.md") for change in changes):
        return Plan(host, changes, [])
    return Plan(host, changes, list(setup.commands), setup.remaining)


def _addition(part: Part) -> str | None:
    text = text_of(part)
    if part.added_to(text) == text:
        return None
    if not text:
        return "create"
    return "update" if part.is_in(text) else "add to"


def _removal(part: Part) -> str | None:
    text = text_of(part)
    left = part.removed_from(text)
    if left == text:
        return None
    return "take out of" if left else "delete"
