"""Whether an action breaks a rule.

A rule is broken by one step of an action for which all of its conditions hold. They are tried from the cheapest on,
so the disk and the session are only looked at for a step that has met all the others.
"""

from __future__ import annotations

import os

from scars.rules.filing import needs_session
from scars.rules.paths import fits_glob, fits_path, lies_below
from scars.rules.scene import Scene
from scars.rules.session import Sessions, is_project_edit
from scars.rules.steps import project_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from scars.base.records import Action, Breach, Record, Rule
    from scars.rules.shell.syntax import Command
    from scars.rules.steps import Step

    # Given the value that the rule has for it: why the condition holds, or None if it does not.
    Condition = Callable[[Any, Step, Scene], str | None]


def breach(rule: Rule, scene: Scene) -> Breach | None:
    return next(all_breaches(rule, scene), None)


def all_breaches(rule: Rule, scene: Scene) -> Iterator[Breach]:
    """One for each step that breaks the rule."""
    for step in _steps_at(rule["before"], scene):
        try:
            why = _reasons(dict(rule), step, scene)
        except TimeoutError:  # `scars doctor` names a regex that is too slow
            return
        if why is not None:
            yield _located({"why": why}, rule, step, scene)


def breaches(rule: Rule, actions: Iterable[Action], root: str) -> Iterator[tuple[Action, Breach]]:
    """Tries a rule on a stream of actions, such as the transcripts of past sessions."""
    sessions = Sessions(root)
    for action in actions:
        facts = sessions.of(action)
        if found := breach(rule, Scene(action, root, lambda facts=facts: facts)):  # type: ignore[misc]
            yield action, found
        if needs_session(rule):
            facts.add(action)


def _steps_at(moment: str, scene: Scene) -> list[Step]:
    if moment != "finish":
        return [step for step in scene.steps if step.kind == moment]
    if not scene.action.get("finish") or scene.action.get("agent") or scene.session is None:
        return []
    return scene.session.turn_edits()


def _reasons(rule: Record, step: Step, scene: Scene) -> list[str] | None:
    """Why each of the rule's conditions holds for the step; None if one does not."""
    if step.path.startswith("/") and "files" not in rule:
        return None
    why = []
    for key, condition in CONDITIONS.items():
        if key not in rule:
            continue
        reason = condition(rule[key], step, scene)
        if reason is None:
            return None
        if reason:
            why.append(reason)
    return why


def _located(found: Breach, rule: Rule, step: Step, scene: Scene) -> Breach:
    if step.path:
        found["file"] = step.path
    first_line = step.line or (1 if step.whole else None)
    if first_line:
        offset = _added_line(rule["adds"], step, scene) if "adds" in rule else None
        found["line"] = first_line + (offset or 1) - 1
    return found


def _commands(patterns: list[str], step: Step, scene: Scene) -> str | None:
    pattern = _first_run(patterns, [step.command] if step.command else [])
    return pattern and f"command: {pattern}"


def _files(globs: list[str], step: Step, scene: Scene) -> str | None:
    paths = named_paths(step, scene.root) if step.kind == "run" else [step.path]
    for glob in globs:
        if any(fits_path(glob, path) for path in paths) or (step.removes and lies_below(glob, step.path)):
            return f"file: {glob}"
    return None


def _tools(globs: list[str], step: Step, scene: Scene) -> str | None:
    tool = str(scene.action.get("tool"))
    return f"tool: {tool}" if any(fits_glob(glob.lower(), tool.lower()) for glob in globs) else None


def _except(exceptions: list[str], step: Step, scene: Scene) -> str | None:
    """Commands, tools or files, as the moment has it."""
    is_excepted = {"run": _commands, "tool": _tools}.get(step.kind, _files)
    return None if is_excepted(exceptions, step, scene) else ""


def _adds(pattern: str, step: Step, scene: Scene) -> str | None:
    return f"adds: {pattern}" if _added_line(pattern, step, scene) else None


def _existing(wanted: bool, step: Step, scene: Scene) -> str | None:
    if scene.existed(step) != wanted:
        return None
    return "the file exists" if wanted else "the file is new"


def _branch(globs: list[str], step: Step, scene: Scene) -> str | None:
    branch = scene.branch(step)
    return f"branch: {branch}" if branch and any(fits_glob(glob, branch) for glob in globs) else None


def _unless_ran(patterns: list[str], step: Step, scene: Scene) -> str | None:
    earlier = _earlier_in_the_call(step, scene)
    if _first_run(patterns, [each.command for each in earlier if each.kind == "run" and each.command]):
        return None
    edited_since = any(map(is_project_edit, earlier))
    if not edited_since and scene.session and _first_run(patterns, scene.session.ran()):
        return None
    return f"not run since the last edit: {' or '.join(patterns)}"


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
    return f"the user's last message does not ask for: {' or '.join(words)}"


def _input(values: list[str], step: Step, scene: Scene) -> str | None:
    given = scene.action.get("input")
    arguments = list(given.values()) if isinstance(given, dict) else []
    return next((f"input: {value}" for value in values if value in arguments), None)


def _of_the_line(test: str) -> Condition:
    """A condition on the whole command line, by the name of its function in `as_typed`, which few calls need."""

    def condition(values: list[str], step: Step, scene: Scene) -> str | None:
        from scars.rules import as_typed

        return as_typed.CONDITIONS[test](values, scene.action.get("text") or "")

    return condition


CONDITIONS: dict[str, Condition] = {
    "tools": _tools,
    "input": _input,
    "commands": _commands,
    **{key: _of_the_line(key) for key in ("typed", "unless_typed", "imports", "unquoted")},
    "files": _files,
    "except": _except,
    "adds": _adds,
    "existing": _existing,
    "branch": _branch,
    "unless_ran": _unless_ran,
    "unless_changed": _unless_changed,
    "unless_asked": _unless_asked,
}


def named_paths(step: Step, root: str) -> list[str]:
    """The operands of a command, read as files."""
    from scars.rules.shell.commands import without_free_text

    if not step.command or step.folder is None or step.command.argv[:1] in (["echo"], ["printf"]):
        return []
    words = [word for word in without_free_text(step.command.argv)[1:] if word and not word.startswith("-")]
    return [project_path(os.path.normpath(os.path.join(step.folder, word)), root) for word in words]


def _first_run(patterns: list[str], commands: Iterable[Command]) -> str | None:
    from scars.rules.command_patterns import fits_command

    return next((pattern for command in commands for pattern in patterns if fits_command(pattern, command)), None)


def _added_line(pattern: str, step: Step, scene: Scene) -> int | None:
    from scars.rules.added_text import first_added_line

    return first_added_line(pattern, step.added, scene.replaced_text(step))


def _earlier_in_the_call(step: Step, scene: Scene) -> list[Step]:
    return scene.steps[: scene.steps.index(step)] if step in scene.steps else []
