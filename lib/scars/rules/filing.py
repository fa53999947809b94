"""The keys under which the index files a check, and those that an action looks up: a call meets only its own."""

from __future__ import annotations

from scars.base import cast
from scars.rules import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Check, FieldTest, Rule
    from scars.rules.scene import Scene
    from scars.rules.step import Step

SESSION_KEYS = ("edited", "unless_ran", "unless_changed", "unless_asked")


def as_check(rule: Rule | Check) -> Check:
    """Every rule is a check, which mypy cannot see, since a check may have more keys."""
    return cast("Check", rule)


def needs_session(check: Rule | Check) -> bool:
    conditions = as_check(check)
    if any(test["field"] == "transcript" for test in conditions.get("fields", [])):
        return True
    return conditions["before"] == "finish" or any(key in conditions for key in SESSION_KEYS)


def check_keys(check: Check) -> list[tuple[str, str]]:
    """Each is `moment:subject`, and a needle: text that the action must hold."""
    moment = check["before"]
    if moment == "call":
        return [(f"{kind} call:", needle) for kind in check["kinds"] for needle in _field_needles(check["fields"])]
    subjects = _subjects(check)
    if moment == "edit" and "adds" in check:
        from scars.rules.needles import needles

        subjects = [(subject, needle) for subject, _ in subjects for needle in needles(check["adds"])]
    keys = [(f"{moment}:{subject}", needle) for subject, needle in subjects]
    if moment == "edit" and "unless_changed" in check:  # of a diff, that is known only at its end
        keys.append(("finish:", ""))
    return keys


def _field_needles(tests: list[FieldTest]) -> list[str]:
    """Those of the test that says most."""
    from scars.rules.call_fields import regex_of
    from scars.rules.needles import needles

    on_the_call = [test for test in tests if test["field"] not in ("transcript", "file_path")]
    choices = [needles(regex) for regex in map(regex_of, on_the_call) if regex]
    return max(choices, key=lambda choice: min(map(len, choice)), default=[""])


def _subjects(check: Check) -> list[tuple[str, str]]:
    """Each with its needle."""
    from scars.rules.command_filing import pattern_key, pattern_needle
    from scars.rules.exact import acting_commands

    if "commands" in check:
        return [(pattern_key(pattern), pattern_needle(pattern)) for pattern in check["commands"]]
    if "typed" in check:
        return [(pattern_key(pattern.split()[0]), "") for pattern in check["typed"]]
    if "exact_command" in check:
        return [(pattern_key(acting_commands(check["exact_command"])[0].argv[0]), "")]
    if "exact_file" in check:
        return [(check["exact_file"].lower().rpartition("/")[2], "")]
    if "tools" in check:
        return [("", paths.plain_part(glob.lower())) for glob in check["tools"]]
    written = check.get("files") or check.get("paths")
    if not written or check["before"] not in ("edit", "read"):
        return [("", "")]
    globs = [each for glob in written for each in paths.alternatives(glob)]
    by_name = [(paths.surest_part(glob), paths.plain_part(glob.rpartition("/")[2])) for glob in globs]
    return by_name + [(_top_folder(glob), "") for glob in globs]


def _top_folder(path: str) -> str:
    """Removing a folder removes the files below it, whose own names the call does not hold."""
    return "/" + path.lower().lstrip("/").partition("/")[0]


def action_keys(scene: Scene, moment: str) -> set[str]:
    if moment == "finish" or moment.endswith(" call"):
        return {f"{moment}:"}
    return {f"{moment}:{subject}" for step in scene.steps if step.kind == moment for subject in _subjects_of(step)}


def _subjects_of(step: Step) -> set[str]:
    if step.kind == "tool":
        return {""}
    if step.kind == "run" and step.command:
        from scars.rules.command_filing import command_keys

        return command_keys(step.command)
    return {*paths.parts(step.path), *([_top_folder(step.path)] if step.removes else [])}


def searched_text(scene: Scene, moment: str) -> str:
    """Where the needles are looked for."""
    steps = [step for step in scene.steps if step.kind == moment] if moment in ("run", "edit", "read") else []
    if moment == "run":
        from scars.rules.command_filing import command_text

        return "\n".join(command_text(step.command) for step in steps if step.command)
    if steps:
        return "\n".join(f"{step.path}\n{step.added}" for step in steps).lower().replace("\r\n", "\n")
    from scars.rules.call_fields import all_text

    return all_text(scene.action).lower()
