"""The keys under which the index files a check, and those that an action looks up: a call meets only its own."""

from __future__ import annotations

from scars.rules import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Check, Rule
    from scars.rules.scene import Scene
    from scars.rules.steps import Step

SESSION_KEYS = ("edited", "unless_ran", "unless_changed", "unless_asked")


def needs_session(check: Rule | Check) -> bool:
    fields = [test["field"] for test in dict(check).get("fields", [])]  # type: ignore[attr-defined]
    return check["before"] == "finish" or "transcript" in fields or any(key in check for key in SESSION_KEYS)


def check_keys(check: Check) -> list[tuple[str, str]]:
    """Each is `moment:subject`, and text that the action must hold. A whole call's moment is named for its kind."""
    if check["before"] == "call":
        keys = [f"{kind} call:" for kind in check["kinds"]]
    else:
        keys = [f"{check['before']}:{subject}" for subject in _subjects(check)]
    at_a_diffs_end = [("finish:", "")] if check["before"] == "edit" and "unless_changed" in check else []
    return [(key, needle) for key in keys for needle in _needles(check)] + at_a_diffs_end


def _needles(check: Check) -> list[str]:
    from scars.rules.call_fields import regex_of
    from scars.rules.needles import needles

    if check["before"] == "edit" and "adds" in check:
        return needles(check["adds"])
    tests = [test for test in check.get("fields", []) if test["field"] not in ("transcript", "file_path")]
    choices = [needles(regex) for regex in map(regex_of, tests) if regex]
    return max(choices, key=lambda choice: min(map(len, choice)), default=[""])


def _subjects(check: Check) -> set[str]:
    from scars.rules.command_patterns import pattern_key
    from scars.rules.exact import acting_commands

    if "commands" in check:
        return set(map(pattern_key, check["commands"]))
    if "typed" in check:
        return {pattern_key(pattern.split()[0]) for pattern in check["typed"]}
    if "exact_command" in check:
        return {pattern_key(acting_commands(check["exact_command"])[0].argv[0])}
    if "exact_file" in check:
        return {check["exact_file"].lower().rpartition("/")[2]}
    if "tools" in check:
        return {glob.lower() if set(glob).isdisjoint("*?[") else "" for glob in check["tools"]}
    written = check.get("files") or check.get("paths")
    if written and check["before"] in ("edit", "read"):
        globs = [each for glob in written for each in paths.alternatives(glob)]
        return {*map(paths.surest_part, globs), *map(_top_folder, globs)}
    return {""}


def _top_folder(path: str) -> str:
    """Removing a folder removes the files below it, whose own names the call does not hold."""
    return "/" + path.lower().lstrip("/").partition("/")[0]


def action_keys(scene: Scene, moment: str) -> set[str]:
    if moment == "finish" or moment.endswith(" call"):
        return {f"{moment}:"}
    return {
        f"{moment}:{subject}" for step in scene.steps if step.kind == moment for subject in _subjects_of(step, scene)
    }


def _subjects_of(step: Step, scene: Scene) -> set[str]:
    if step.kind == "tool":
        return {"", str(scene.action["tool"]).lower()}
    if step.kind == "run" and step.command:
        from scars.rules.command_patterns import command_keys

        return command_keys(step.command)
    return {*paths.parts(step.path), *([_top_folder(step.path)] if step.removes else [])}


def searched_text(scene: Scene, moment: str) -> str:
    """Where the needles are looked for."""
    if moment == "edit":
        return "\n".join(step.added for step in scene.steps).lower().replace("\r\n", "\n")
    from scars.rules.call_fields import all_text

    return all_text(scene.action).lower()
