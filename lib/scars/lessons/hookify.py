"""A rule of Claude Code's hookify plugin, in a lesson's terms. `rules/call_fields.py` tests its conditions."""

from __future__ import annotations

import re

from scars.rules.call_fields import OPERATORS, regex_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import FieldTest, Record

ACTION_TYPES = {"bash": "exec", "file": "write", "prompt": "prompt", "stop": "stop", "all": None}
# The field that a plain `pattern` is about.
_PATTERN_FIELDS = {"bash": "command", "file": "new_text", "prompt": "user_prompt"}
_NEXT_KEY = r",\s*(?=(?:field|operator|pattern)\s*:)"


def is_rule(fields: Record) -> bool:
    if fields.keys().isdisjoint(("pattern", "conditions", "toolmatcher")):
        return False
    if "event" in fields:
        return _event(fields) in ACTION_TYPES or "enabled" in fields
    has_action = str(fields.get("action")).lower() in ("warn", "block")
    return "enabled" in fields or has_action or any(test["field"] for test in _written_tests(fields))


def rule_fields(fields: Record) -> Record:
    """All of `conditions` must hold. `patterns` repeats them for whoever lists the lessons."""
    event = _event(fields)
    action = fields.get("action")
    tests = _written_tests(fields)
    if not tests and isinstance(fields.get("pattern"), str):
        field = _PATTERN_FIELDS.get(event, "content")
        tests = [{"field": field, "operator": "regex_match", "pattern": fields["pattern"]}]
    patterns = [regex for test in tests if (regex := regex_of(test))]
    tools = fields.get("toolmatcher")
    if isinstance(tools, str):
        tests.insert(0, {"field": "tool", "operator": "tool_matcher", "pattern": tools})
    return {
        "event": event,
        "action": action,
        "action_type": ACTION_TYPES.get(event),
        "priority": "high" if str(action).lower() == "block" else "medium",
        "patterns": patterns,
        "conditions": tests,
    }


def problems(fields: Record) -> list[str]:
    """Why the rule can never fire, here as under hookify."""
    event = _event(fields)
    tests = _written_tests(fields)
    if event not in ACTION_TYPES:
        return [f"its `event` must be one of {', '.join(ACTION_TYPES)}, not {event[:40]!r}"]
    if event == "stop" and not tests:
        return ["a stop rule needs `conditions`; or write a `rule` with `before: finish`"]
    found = [f"{test['operator'][:40]!r} is no operator" for test in tests if test["operator"] not in OPERATORS]
    return found + ["a condition has no `field`" for test in tests if not test["field"]]


def _event(fields: Record) -> str:
    return str(fields.get("event") or "all").lower()


def _written_tests(fields: Record) -> list[FieldTest]:
    written = fields.get("conditions")
    items = [_by_key(item) for item in written if isinstance(item, dict)] if isinstance(written, list) else []
    return [
        {
            "field": item.get("field", ""),
            "operator": item.get("operator", "regex_match").lower(),
            "pattern": item.get("pattern", ""),
        }
        for item in items
    ]


def _by_key(item: Record) -> dict[str, str]:
    """hookify also reads `- field: command, operator: contains, pattern: x`, which to YAML is one key."""
    values = {key: str(value) for key, value in item.items() if value is not None}
    if len(values) != 1:
        return values
    ((key, value),) = values.items()
    pairs = (part.partition(":") for part in re.split(_NEXT_KEY, f"{key}:{value}"))
    return {name.strip(): text.strip().strip("\"'") for name, _, text in pairs}
