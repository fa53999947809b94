"""Why an action does not break a rule, for `diagnose`."""

from __future__ import annotations

from scars.base import cast
from scars.base.records import Action, Check, Record, Rule
from scars.lessons.writing import yaml_value
from scars.rules.conditions import CONDITIONS
from scars.rules.evaluate import breach
from scars.rules.filing import SESSION_KEYS
from scars.rules.scene import Scene

MOMENTS = {
    "start": "its rule is for the session's brief",
    "finish": "its rule is tried at the end of a turn",
    "run": "its rule is about running a command, and this action runs none",
    "edit": "its rule is about edits in the project, and this action makes none",
    "read": "its rule is about reading files of the project, and this action reads none",
    "tool": "its rule is about a tool's call, and this action is none",
}


def why_unbroken(rule: Rule, action: Action, root: str) -> str:
    """The evaluator gets one condition more at a time, and the first that spares the action is named."""
    scene = Scene(action, root)
    given = dict(rule)
    tried: Record = {"before": rule["before"]}
    if not breach(cast("Check", tried), scene):
        return MOMENTS[rule["before"]]
    for key in CONDITIONS:
        if key in given:
            tried[key] = given[key]
            if not breach(cast("Check", tried), scene):  # a part of a checked rule
                return f"its rule is not broken, because of `{key}: {yaml_value(given[key])}`"
    excuses = [f"`{key}`" for key in SESSION_KEYS if key in given]
    if excuses:
        return f"its rule is not broken, because the session has met {' or '.join(excuses)}"
    return "its rule is broken, but it is a habit that has not come up often lately"
