"""A rule of Claude Code's hookify plugin, in a lesson's terms."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Record

ACTION_TYPES = {"bash": "exec", "file": "write", "prompt": "prompt", "stop": "stop", "all": None}
LITERALS = {"contains": "{}", "not_contains": "{}", "equals": "^{}$", "starts_with": "^{}", "ends_with": "{}$"}


def is_rule(fields: Record) -> bool:
    return str(fields.get("event")).lower() in ACTION_TYPES and ("pattern" in fields or "conditions" in fields)


def rule_fields(fields: Record) -> Record:
    """`patterns` says when the rule may apply; `conditions`, if there are any, must then all hold."""
    event, action = fields["event"].lower(), fields.get("action")
    written = fields["conditions"] if isinstance(fields.get("conditions"), list) else []
    conditions = [_condition(each) for each in written if isinstance(each, dict) and each.get("pattern")]
    patterns = [each["pattern"] for each in conditions if not each["negate"]]
    if not conditions and isinstance(fields.get("pattern"), str):
        patterns = [fields["pattern"]]
    return {
        "event": event,
        "action": action,
        "action_type": ACTION_TYPES[event],
        "priority": "high" if str(action).lower() == "block" else "medium",
        "patterns": [] if event == "stop" else patterns,  # the end of a turn is never held up
        "conditions": conditions,
    }


def _condition(written: Record) -> Record:
    operator, pattern = str(written.get("operator")).lower(), str(written["pattern"])
    return {
        "on": "target" if written.get("field") == "file_path" else "text",
        "pattern": LITERALS[operator].format(re.escape(pattern)) if operator in LITERALS else pattern,
        "negate": operator == "not_contains",
    }
