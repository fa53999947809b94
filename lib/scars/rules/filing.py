"""The keys under which the index files a rule, and those that an action looks up: a call meets only its own rules."""

from __future__ import annotations

from scars.rules import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule
    from scars.rules.scene import Scene
    from scars.rules.steps import Step

SESSION_KEYS = ("unless_ran", "unless_changed", "unless_asked")


def needs_session(rule: Rule) -> bool:
    return rule["before"] == "finish" or any(key in rule for key in SESSION_KEYS)


def rule_keys(rule: Rule) -> list[tuple[str, str]]:
    """Each is a key, and text that the action must hold."""
    from scars.rules.needles import needles

    texts = needles(rule["adds"]) if "adds" in rule and rule["before"] == "edit" else [""]
    return [(f"{rule['before']}:{subject}", text) for subject in _subjects(rule) for text in texts]


def _subjects(rule: Rule) -> set[str]:
    from scars.rules.command_patterns import pattern_key

    if "commands" in rule:
        return set(map(pattern_key, rule["commands"]))
    if "typed" in rule:
        return {pattern_key(pattern.split()[0]) for pattern in rule["typed"]}
    if "tools" in rule:
        return {glob.lower() if set(glob).isdisjoint("*?[") else "" for glob in rule["tools"]}
    if "files" in rule and rule["before"] in ("edit", "read"):
        globs = [each for glob in rule["files"] for each in paths.alternatives(glob)]
        # The first folder too, since removing it removes the files.
        return {paths.surest_part(glob) for glob in globs} | {f"/{glob.lstrip('/').split('/')[0]}" for glob in globs}
    return {""}


def action_keys(scene: Scene) -> set[str]:
    if scene.action.get("finish"):
        return {"finish:"}
    return {f"{step.kind}:{subject}" for step in scene.steps for subject in _subjects_of(step, scene)}


def _subjects_of(step: Step, scene: Scene) -> set[str]:
    if step.kind == "tool":
        return {"", str(scene.action["tool"]).lower()}
    if step.kind == "run" and step.command:
        from scars.rules.command_patterns import command_keys

        return command_keys(step.command)
    removed = ["/" + step.path.lower().split("/")[0]] if step.removes else []
    return {*paths.parts(step.path), *removed}


def searched_text(scene: Scene) -> str:
    """Where the needles are looked for."""
    return "\n".join(step.added for step in scene.steps).lower().replace("\r\n", "\n")
