"""Whether an action breaks a rule: it does if all of the rule's conditions hold for one of its steps."""

from __future__ import annotations

from scars.rules.conditions import CONDITIONS, added_lines
from scars.rules.filing import as_check, needs_session
from scars.rules.scene import Scene
from scars.rules.step import Step
from scars.rules.steps import for_each_operand, is_lesson_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from scars.base.records import Action, Breach, Check, Rule

MAX_LINES = 100  # that one breach names
_NAME_FILES = ("files", "paths", "exact_file")


def breach(rule: Rule | Check, scene: Scene) -> Breach | None:
    check = _for_a_diff(as_check(rule), scene) if scene.action.get("from_diff") else as_check(rule)
    if check is None:
        return None
    if scene.slow_regexes >= scene.MAX_SLOW_REGEXES and ("adds" in check or "fields" in check):
        scene.slow_regexes += 1
        return None
    try:
        for step in _steps_for(check, scene):
            why = _reasons(check, step, scene)
            if why is not None:
                return _located({"why": why}, check, step, scene)
    except TimeoutError:  # `scars doctor` names such a regex
        scene.slow_regexes += 1
    return None


def breaches(rule: Rule, actions: Iterable[Action], root: str) -> Iterator[tuple[Action, Breach]]:
    """Tries a rule on a stream of actions, such as the transcripts of past sessions."""
    from scars.rules.session import Sessions

    sessions = Sessions(root)
    for action in actions:
        found = breach(rule, Scene(action, root, sessions.fetcher(action)))
        if found:
            yield action, found
        if needs_session(rule):
            sessions.of(action).add(action)


def _for_a_diff(check: Check, scene: Scene) -> Check | None:
    """A diff tells what changed, but not in which order, what was run or asked, or on which branch."""
    if "unless_ran" in check or "unless_asked" in check or (check["before"] == "call" and scene.kind == "finish"):
        return None
    if "branch" in check and check["before"] != "run":
        return None
    if check["before"] == "edit" and "unless_changed" in check:
        return check | {"before": "finish"}
    return check


def _steps_for(check: Check, scene: Scene) -> list[Step]:
    moment = check["before"]
    if moment == "call":
        return [Step("call", None)]
    if moment == "finish":
        return scene.session.turn_edits() if scene.kind == "finish" and scene.session else []
    steps = [step for step in scene.steps if step.kind == moment]
    if moment == "run" and not check.keys().isdisjoint(_NAME_FILES):
        return [each for step in steps for each in for_each_operand(step, scene.root)]
    return steps


def _reasons(check: Check, step: Step, scene: Scene) -> list[str] | None:
    """Why each of the conditions holds for the step; None if one does not."""
    is_aside = step.path.startswith("/") or is_lesson_file(step.path)  # a lesson quotes what it forbids
    is_aside = is_aside or step.captures  # `pytest > log` is no work on the project
    if is_aside and check.keys().isdisjoint(_NAME_FILES):
        return None
    given: Mapping[str, object] = check
    why = []
    for key, condition in CONDITIONS.items():
        if key not in check:
            continue
        reason = condition(given[key], step, scene)
        if reason is None:
            return None
        if reason:
            why.append(reason)
    return why


def _located(found: Breach, check: Check, step: Step, scene: Scene) -> Breach:
    if step.path:
        found["file"] = step.path
    lines = step.lines[:1]
    if "adds" in check and (step.lines or step.whole):
        lines = added_lines(check["adds"], step, scene)
        if step.lines:
            lines = [step.lines[line - 1] for line in lines if line <= len(step.lines)]
    if lines:
        found["line"] = lines[0]
    if len(lines) > 1:
        found["lines"] = lines[:MAX_LINES]
    return found
