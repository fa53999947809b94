"""A rule's examples, each played as a short session: something was edited, nothing was run or asked, then this call."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from scars.base import ScarsError, cast
from scars.rules.evaluate import breaches

if TYPE_CHECKING:
    from scars.base.records import Action, Rule

FORMS = {
    "run": "a command line",
    "edit": "'PATH', 'PATH: the added text' or a command line",
    "read": "a path or a command line",
    "tool": "a tool's name",
    "finish": "the files that the turn edited, as 'PATH PATH', or a command that it ran after an edit",
}
HOW_TO_MEND = {
    "run": "A --command is a program with its subcommand and flags, such as 'git push --force', and no regex.",
    "edit": "A --file is a glob from the project's root. --adds is a Python regex, in which letter case counts.",
    "read": "A --file is a glob from the project's root.",
    "tool": "A --tool is a tool's whole name, or a glob.",
    "finish": "A --file and an --unless-changed are globs from the project's root.",
}
EARLIER_EDIT = "an-earlier-edit"
_PATH_AND_TEXT = re.compile(r"([^\s:'\"`=<>]*[./][^\s:'\"`=<>]*|\w*file):\s(.*)", re.DOTALL)


def check_examples(rule: Rule, breaking: Sequence[str], allowed: Sequence[str], root: str) -> None:
    """Refuses a rule that gets any of its examples wrong."""
    problems = list(example_problems(rule, breaking, allowed, root))
    if problems:
        moment = rule["before"]
        advice = f"{HOW_TO_MEND[moment]} An example is {FORMS[moment]}."
        listing = "\n".join(f"- {problem}" for problem in problems)
        raise ScarsError(f"the rule fails its examples, so nothing was saved:\n{listing}\n{advice}")


def example_problems(rule: Rule, breaking: Sequence[str], allowed: Sequence[str], root: str) -> Iterator[str]:
    for example in breaking:
        if why_broken(rule, example, root) is None:
            yield f"it misses {example[:200]!r}: {_unmet_condition(rule, example, root)}"
    for example in allowed:
        why = why_broken(rule, example, root)
        if why is not None:
            yield f"it stops {example[:200]!r} ({why}); narrow it, or add --except"


def why_broken(rule: Rule, example: str, root: str) -> str | None:
    """How the example breaks the rule, or None if it does not."""
    if rule["before"] not in FORMS:
        raise ScarsError("no call breaks a rule with `--before start`, so it takes no examples")
    common: Action = {"session": "example", "cwd": root, "branch": _sample(rule.get("branch", ["example"])[0])}
    earlier = [] if rule["before"] == "finish" else [_edit(rule, EARLIER_EDIT, "") | {"ok": True}]
    actions = [action | common for action in (*earlier, *_calls(rule, example.strip()))]
    actions[-1]["id"] = "example"
    for action, breach in breaches(rule, actions, root):
        if action.get("id") == "example":
            return "; ".join(breach["why"])
    return None


def _calls(rule: Rule, example: str) -> list[Action]:
    moment = rule["before"]
    if moment == "tool":
        return [{"action": "other", "tool": example, "text": ""}]
    if moment == "finish":
        finish: Action = {"action": "other", "role": "agent", "finish": True, "text": ""}
        return [*(call | {"ok": True} for call in _turn(rule, example)), finish]
    if moment == "run" or ("adds" not in rule and " " in example and _opens_like_a_command(example)):
        return [{"action": "exec", "text": example}]
    if moment == "read":
        return [{"action": "read", "target": example, "text": ""}]
    return [_edit(rule, *_path_and_text(rule, example))]


def _turn(rule: Rule, example: str) -> list[Action]:
    if "unless_ran" in rule and _opens_like_a_command(example):
        return [_edit(rule, _covered_file(rule), ""), {"action": "exec", "text": example}]
    if "adds" in rule or _PATH_AND_TEXT.fullmatch(example):
        return [_edit(rule, *_path_and_text(rule, example))]
    return [_edit(rule, path, "") for path in example.replace(",", " ").split()]


def _opens_like_a_command(example: str) -> bool:
    return re.match(r"(\./\S+|[\w-]+)(\s|$)", example) is not None


def _path_and_text(rule: Rule, example: str) -> tuple[str, str]:
    both = _PATH_AND_TEXT.fullmatch(example)
    if both:
        return both[1], both[2]
    return (_covered_file(rule), example) if "adds" in rule else (example, "")


def _covered_file(rule: Rule) -> str:
    return _sample(rule.get("files", ["example"])[0])


def _edit(rule: Rule, path: str, text: str) -> Action:
    """An example cannot say whether its file exists, so it does as the rule expects."""
    return {"action": "write", "target": path, "text": text, "old": "", "created": not rule.get("existing", True)}


def _sample(glob: str) -> str:
    """A name that fits the glob."""
    name = re.sub(r"\{([^,}]*)[^}]*\}", r"\1", glob).replace("**/", "")
    return re.sub(r"\*+|\?|(?<=/)$", "x", name)


def _unmet_condition(rule: Rule, example: str, root: str) -> str:
    """The option without which the example would break the rule."""
    options = {"except": "--except", "unless_ran": "--unless-ran", "unless_changed": "--unless-changed"}
    for key, option in options.items():
        if key in rule and why_broken(_without(rule, key), example, root) is not None:
            return f"{option} lets it pass"
    if "adds" in rule and why_broken({**rule, "adds": "."}, example, root) is not None:
        return f"--adds {rule['adds']!r} is not found in its text"
    named = {"commands": "--command", "files": "--file", "tools": "--tool"}
    unfit = " and ".join(option for key, option in named.items() if key in rule)
    return f"it does not fit {unfit or 'the conditions'}"


def _without(rule: Rule, key: str) -> Rule:
    return cast("Rule", {name: value for name, value in rule.items() if name != key})
