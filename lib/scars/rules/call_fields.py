"""Tests on the fields of a whole call, as hookify's conditions and a trigger's `patterns` make them."""

from __future__ import annotations

import os
import re

from scars.base.regex_guard import search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Action, FieldTest
    from scars.rules.scene import Scene

# The plain operators as regexes. Unlike `regex_match`, they mind letter case.
_PLAIN = {"contains": "{}", "equals": "^{}$", "starts_with": "^{}", "ends_with": "{}$"}
OPERATORS = ("regex_match", "not_contains", *_PLAIN)
# For each kind of action: a field's name → where the action has it.
_FIELDS = {
    "exec": {"command": "text"},
    "write": {
        **dict.fromkeys(("new_text", "new_string", "content"), "text"),
        **dict.fromkeys(("old_text", "old_string"), "old"),
    },
    "prompt": {"user_prompt": "text", "prompt": "text"},
}
# hookify reads these as empty where a call lacks them, so a negation holds.
_NEVER_MISSING = ("reason", "user_prompt")
_CLAUDE_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit", "Grep", "Glob")


def regex_of(test: FieldTest) -> str | None:
    """What a text must match if the test is to hold; None for a negation."""
    if test["operator"] in _PLAIN:
        return _PLAIN[test["operator"]].format(re.escape(test["pattern"]))
    return test["pattern"] if test["operator"] == "regex_match" else None


def holds(test: FieldTest, scene: Scene) -> bool:
    """A test on a field that the call does not have never holds, not even a negated one."""
    if test["operator"] == "tool_matcher":
        return test["pattern"] == "*" or not _tool_names(scene.action).isdisjoint(test["pattern"].split("|"))
    if test["field"] == "transcript":
        return _holds_in_transcript(test, scene)
    value = _value(test["field"], scene.action)
    if value is None:
        return False
    if test["operator"] == "not_contains":
        return test["pattern"] not in value
    if scene.action.get("action") == "exec" and test["field"] in ("command", "text"):
        return _holds_in_command(test, value)
    return _is_found(test, value)


def _is_found(test: FieldTest, text: str) -> bool:
    operator, pattern = test["operator"], test["pattern"]
    if operator == "regex_match":
        return search(pattern, text)
    if operator == "equals":
        return text == pattern
    if operator == "starts_with":
        return text.startswith(pattern)
    if operator == "ends_with":
        return text.endswith(pattern)
    return operator == "contains" and pattern in text


def _holds_in_command(test: FieldTest, line: str) -> bool:
    if not _is_found(test, line):
        return False
    if test["operator"] not in ("regex_match", "contains"):
        return True
    from scars.rules.mentions import is_more_than_mentioned

    return is_more_than_mentioned(test["pattern"] if test["operator"] == "regex_match" else _exactly(test), line)


def _exactly(test: FieldTest) -> str:
    return f"(?-i:{re.escape(test['pattern'])})"


def _holds_in_transcript(test: FieldTest, scene: Scene) -> bool:
    if scene.session is None:
        return False
    texts: Iterator[str] = map(all_text, scene.session.actions())
    if test["operator"] == "not_contains":
        return not any(test["pattern"] in text for text in texts)
    return any(_is_found(test, text) for text in texts)


def all_text(action: Action) -> str:
    names = ("tool", "text", "keywords", "target", "cwd", "old", "output")
    values = [*(action.get(name) for name in names), *_arguments(action).values()]
    return "\n".join(str(value) for value in values if value)


def _value(field: str, action: Action) -> str | None:
    arguments = _arguments(action)
    if field in arguments:
        return str(arguments[field])
    if field == "text":  # ours: what a trigger's `patterns` are about
        return " ".join([action.get("text") or "", *(action.get("keywords") or [])]).strip()
    if field == "file_path" and action.get("target"):  # absolute, as Claude Code gives it
        return str(os.path.join(action.get("cwd") or "", action["target"]))
    name = _FIELDS.get(action.get("action", "prompt"), {}).get(field)
    if name is None:
        return "" if field in _NEVER_MISSING else None
    if name == "old" and action.get("whole"):
        return ""
    return str(action.get(name) or "")


def _arguments(action: Action) -> dict[str, object]:
    arguments = action.get("input")
    return arguments if isinstance(arguments, dict) else {}


def _tool_names(action: Action) -> set[str]:
    """Its own, and what Claude Code would call another host's tool."""
    tool = str(action.get("tool") or "")
    kind = action.get("action")
    if tool in _CLAUDE_TOOLS:
        return {tool}
    if kind == "write" and not tool:
        return {"Edit", "Write"}
    if kind == "write":
        return {tool, "Write" if action.get("whole") else "Edit"}
    return {tool, {"exec": "Bash", "read": "Read"}.get(str(kind), tool)} - {""}
