"""What each key of a rule asks of a step."""

from __future__ import annotations

import os
from itertools import chain

from scars.rules.paths import fits_glob, fits_path, lies_below
from scars.rules.step import project_path
from scars.rules.steps import is_project_edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from scars.base.records import FieldTest
    from scars.rules.scene import Scene
    from scars.rules.shell.syntax import Command
    from scars.rules.step import Step

    # Given the value that the rule has for it: why the condition holds ("" if not worth saying), or None.
    Condition = Callable[[Any, Step, Scene], str | None]

MAX_NAMED = 3  # of the ways to meet a condition, in the words of a pause


def _commands(patterns: list[str], step: Step, scene: Scene) -> str | None:
    pattern = _first_run(patterns, [step.command] if step.command else [])
    return pattern and f"command: {pattern}"


def _files(globs: list[str], step: Step, scene: Scene) -> str | None:
    for glob in globs:
        if fits_path(glob, step.path) or (step.removes and lies_below(glob, step.path)):
            return f"file: {glob}"
    return None


def _paths(globs: list[str], step: Step, scene: Scene) -> str | None:
    """A trigger's globs, which also mean files outside the project."""
    for glob in globs:
        if fits_path(glob.removeprefix("~").lstrip("/"), step.path.lstrip("/")):
            return f"file: {glob}"
    return None


def _exact_command(exact: str, step: Step, scene: Scene) -> str | None:
    from scars.rules.exact import same_commands

    same = same_commands(exact, scene.action.get("text") or "", step.command) if step.command else None
    return same and f"same command: {same}"


def _exact_file(exact: str, step: Step, scene: Scene) -> str | None:
    place = os.path.normpath(os.path.join(scene.root, os.path.expanduser(exact)))
    return f"same file: {exact}" if step.path == project_path(place, scene.root) else None


def _kinds(kinds: list[str], step: Step, scene: Scene) -> str | None:
    return "" if scene.kind in kinds else None


def _fields(tests: list[FieldTest], step: Step, scene: Scene) -> str | None:
    from scars.rules.call_fields import holds

    if not all(holds(test, scene) for test in tests):
        return None
    last = tests[-1]
    is_plain = last["operator"] == "regex_match" and last["field"] != "transcript"
    return f"pattern: {last['pattern']}" if is_plain else f"{last['field']} {last['operator']}: {last['pattern']}"


def _tools(globs: list[str], step: Step, scene: Scene) -> str | None:
    tool = str(scene.action.get("tool"))
    return f"tool: {tool}" if any(fits_glob(glob.lower(), tool.lower()) for glob in globs) else None


def _except(exceptions: list[str], step: Step, scene: Scene) -> str | None:
    """Commands, tools or files, as the moment has it."""
    if step.kind == "tool" and _tools(exceptions, step, scene):
        return None
    if step.kind == "run" and _commands(exceptions, step, scene):
        return None
    if step.path and any(fits_path(glob, step.path) for glob in exceptions):
        return None
    return ""


def _adds(pattern: str, step: Step, scene: Scene) -> str | None:
    return f"adds: {pattern}" if added_lines(pattern, step, scene) else None


def _existing(wanted: bool, step: Step, scene: Scene) -> str | None:
    if scene.existed(step) != wanted:
        return None
    return "the file exists" if wanted else "the file is new"


def _branch(globs: list[str], step: Step, scene: Scene) -> str | None:
    branch = scene.branch(step)
    return f"branch: {branch}" if branch and any(fits_glob(glob, branch) for glob in globs) else None


def _edited(globs: list[str], step: Step, scene: Scene) -> str | None:
    """Where nothing is known of the session, as in a git hook, it is taken to hold."""
    if scene.session is None or scene.session.is_empty():
        return ""
    in_the_call = [each.path for each in _earlier_in_the_call(step, scene) if is_project_edit(each)]
    paths = chain(in_the_call, scene.session.edited())
    return "" if any(fits_path(glob, path) for path in paths for glob in globs) else None


def _unless_ran(patterns: list[str], step: Step, scene: Scene) -> str | None:
    earlier = _earlier_in_the_call(step, scene)
    if _first_run(patterns, [each.command for each in earlier if each.kind == "run" and each.command]):
        return None
    edited_since = any(map(is_project_edit, earlier))
    if not edited_since and scene.session and _first_run(patterns, scene.session.ran()):
        return None
    return f"not run since the last edit: {_some_of(patterns)}"


def _unless_changed(globs: list[str], step: Step, scene: Scene) -> str | None:
    def any_fits(paths: Iterable[str]) -> bool:
        return any(fits_path(glob, path) for path in paths for glob in globs)

    if any_fits(each.path for each in [*_earlier_in_the_call(step, scene), step] if each.kind == "edit"):
        return None
    if scene.session and any_fits(scene.session.edited()):
        return None
    return f"not changed: {' or '.join(globs)}"


def _unless_asked(words: list[str], step: Step, scene: Scene) -> str | None:
    from scars.rules.asking import asks_for

    if scene.session and asks_for(words, scene.session.last_message()):
        return None
    return f"the user's last message does not ask for: {' or '.join(words) if len(words) <= MAX_NAMED else words[0]}"


def _some_of(patterns: list[str]) -> str:
    """A rule made from "run the tests" lists dozens of ways to do so, and the agent needs none of them."""
    return " or ".join(patterns) if sum("*" in pattern for pattern in patterns) < MAX_NAMED else "such a check"


def _input(values: list[str], step: Step, scene: Scene) -> str | None:
    given = scene.action.get("input")
    arguments = list(given.values()) if isinstance(given, dict) else []
    return next((f"input: {value}" for value in values if value in arguments), None)


def _spelled(pattern: str, step: Step, scene: Scene) -> str | None:
    from scars.rules.mentions import is_more_than_mentioned

    return f"spelled: {pattern}" if is_more_than_mentioned(pattern, scene.action.get("text") or "") else None


def _of_the_line(test: str) -> Condition:
    """A condition on the whole command line, by the name of its function in `as_typed`, which few calls need."""

    def condition(values: list[str], step: Step, scene: Scene) -> str | None:
        from scars.rules import as_typed

        return as_typed.CONDITIONS[test](values, scene.action.get("text") or "")

    return condition


# From the cheapest on: the disk and the session are only looked at for a step that has met all the others.
CONDITIONS: dict[str, Condition] = {
    "tools": _tools,
    "input": _input,
    "commands": _commands,
    **{key: _of_the_line(key) for key in ("typed", "unless_typed", "imports", "unquoted")},
    "spelled": _spelled,
    "exact_command": _exact_command,
    "exact_file": _exact_file,
    "files": _files,
    "paths": _paths,
    "kinds": _kinds,
    "fields": _fields,
    "except": _except,
    "adds": _adds,
    "existing": _existing,
    "branch": _branch,
    "edited": _edited,
    "unless_ran": _unless_ran,
    "unless_changed": _unless_changed,
    "unless_asked": _unless_asked,
}


def _first_run(patterns: list[str], commands: Iterable[Command]) -> str | None:
    from scars.rules.command_patterns import fits_command

    return next((pattern for command in commands for pattern in patterns if fits_command(pattern, command)), None)


def added_lines(pattern: str, step: Step, scene: Scene) -> list[int]:
    from scars.rules import added_text

    return added_text.added_lines(pattern, step.added, scene.replaced_text(step))


def _earlier_in_the_call(step: Step, scene: Scene) -> list[Step]:
    return scene.steps[: step.position]
