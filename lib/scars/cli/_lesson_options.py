"""The options by which `add` and `edit` spell a lesson. An agent writes its rules from this help alone."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import click

from scars.base.actions import KINDS
from scars.cli._options import F, common
from scars.cli._pipes import typed
from scars.rules.checking import CONSEQUENCES, KEYS, KEYS_AT
from scars.stats.abstract import PRIORITIES

if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Record

TRAP_KEYS = ("typed", "unless_typed", "imports", "unquoted", "input")
# Hosts set these for the commands that their agent runs.
SESSION_VARIABLES = ("CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")


def _many(option: str, name: str, metavar: str, text: str) -> Callable[[F], F]:
    return click.option(option, name, multiple=True, metavar=metavar, help=text)


def _one_of(option: str, name: str, choices: tuple[str, ...], metavar: str, text: str) -> Callable[[F], F]:
    return click.option(option, name, type=click.Choice(choices, case_sensitive=False), metavar=metavar, help=text)


def example_options(function: F) -> F:
    breaks = "A call that must break the rule: a command line, a tool, 'PATH' or 'PATH: added text'."
    function = _many("--allows", "must_not_match", "EXAMPLE", "A near miss that must pass.")(function)
    return _many("--breaks", "must_match", "EXAMPLE", breaks)(function)


OPTIONS: list[Callable[[Any], Any]] = [
    _many("--check", "checklist", "TEXT", "What to do instead, and why."),
    _one_of(
        "--before",
        "before",
        tuple(KEYS_AT),
        "MOMENT",
        "run, edit, read or tool: that call. finish: the end of a turn that edited. start: a line in every session.",
    ),
    _many(
        "--command",
        "commands",
        "WORDS",
        "The command to stop: its program and any words or options that it must have, also behind sudo, npx or"
        " uv run. npm is every npm call. * is a wildcard; redirections do not count.",
    ),
    click.option("--spelled", metavar="REGEX", help="Only if the whole command line matches: for &&, 2>&1, <<, SQL."),
    _many(
        "--file",
        "files",
        "GLOB",
        "Files or a folder, at any depth; /x only at the root. * crosses folders. With run: the command names one.",
    ),
    _many("--tool", "tools", "GLOB", "A tool's name."),
    _many("--except", "except", "PATTERN", "A command, glob or tool that is fine."),
    click.option("--adds", metavar="REGEX", help="Only if new text matches; what was there does not count. Python."),
    click.option("--existing/--new", default=None, help="Only if the file is there already, or only if it is new."),
    _many("--branch", "branch", "GLOB", "Only on this branch."),
    _many("--unless-ran", "unless_ran", "WORDS", "Fine if one of these worked since the last edit; all: a rule each."),
    _many("--unless-changed", "unless_changed", "GLOB", "Fine if the session has edited one of these."),
    _many("--unless-asked", "unless_asked", "WORD", "For 'only when asked': fine if the user's message has the word."),
    _one_of(
        "--then",
        "then",
        CONSEQUENCES,
        "WHAT",
        "pause (default): stop the call once. advise: remind once a session. ask: the user decides, every time.",
    ),
    # What traps are made of. Seldom written by hand, so the help, which agents pay for, leaves them to the manual.
    *(click.option(f"--{key.replace('_', '-')}", key, multiple=True, hidden=True) for key in TRAP_KEYS),
    example_options,
    _many("--keyword", "keywords", "TEXT", "Without --before: a command, file name or phrase that brings it up."),
    _one_of("--action", "action_type", KINDS, "KIND", f"Without --before: where it applies; {', '.join(KINDS)}."),
    _many("--target", "paths", "GLOB", "Without --before: the files that it is about."),
    _one_of(
        "--priority",
        "priority",
        tuple(PRIORITIES),
        "LEVEL",
        "low, medium (default), high or critical. Without --before, the last two pause a sure match.",
    ),
    click.option("--context", help="When it applies, in a sentence."),
    click.option("--area", help="Its subject, in a word."),
]


def lesson_options(function: F) -> F:
    for option in reversed(OPTIONS):
        function = option(function)
    return function


def as_typed(options: Record) -> Record:
    """The options that were given, as UTF-8 and with lists for tuples."""
    given: Record = {}
    for name, value in options.items():
        if isinstance(value, tuple) and value:
            given[name] = [typed(item) for item in value]
        elif isinstance(value, str):
            given[name] = typed(value)
        elif isinstance(value, bool):
            given[name] = value
    return given


def split_conditions(given: Record, has_rule: bool = False) -> tuple[Record, Record]:
    """A rule's conditions, and the other fields. `--command` and `--target` alone make a trigger and no rule."""
    conditions = {key: given[key] for key in KEYS if key in given}
    has_examples = "must_match" in given or "must_not_match" in given
    is_trigger = conditions.keys() <= {"commands"} and not (has_examples and (conditions or "paths" in given))
    if is_trigger and not has_rule:
        return {}, dict(given)
    if "paths" in given:
        conditions["files"] = conditions.get("files", []) + given["paths"]
    return conditions, {name: value for name, value in given.items() if name not in (*KEYS, "paths")}


def agent_session() -> str | None:
    """The session whose agent runs this command. None when a person typed it."""
    return common("session_id") or next(filter(None, map(os.environ.get, SESSION_VARIABLES)), None)
