"""What the agent writes to Claude Code's auto memory: it has already judged that to be worth keeping."""

from __future__ import annotations

import re

from scars.markdown.syntax import bullet
from scars.notice.trigger import text_of, trigger
from scars.privacy.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event

MAX_NOTE_CHARS = 4000
_MEMORY = r"/projects/-[^/]*/memory/.*\.md$"  # the folder is named after an absolute path, so it starts with a dash


class MemoryWrites:
    def __init__(self, root: str) -> None:
        pass

    def hear(self, action: Action) -> list[Event]:
        target = text_of(action, "target")
        if action.get("action") != "write" or "/memory/" not in target or not re.search(_MEMORY, target):
            return []
        if action.get("ok") is False or action.get("denied"):
            return []
        text = text_of(action)
        is_feedback = bool(action.get("whole")) and _is_feedback(text, target)
        if not is_feedback:
            text = _lines_with_rules(text, text_of(action, "old"))
        if not text.strip():
            return []
        event = trigger("memory", action, redact(text)[:MAX_NOTE_CHARS]) | {"file": target}
        return [event | {"target": target} if is_feedback else event]


def _is_feedback(text: str, target: str) -> bool:
    if target.rpartition("/")[2].lower().startswith("feedback"):
        return True
    return re.search(r"^\s*type:\s*[\"']?feedback", text[:2000], re.MULTILINE | re.IGNORECASE) is not None


def _lines_with_rules(text: str, old: str) -> str:
    """The rest of such a memory is notes on the project, of which we keep no copy."""
    from scars.notice.plain.reader import rules_in

    known = set(old.splitlines())
    return "\n".join(
        line for line in text[:20_000].splitlines() if line not in known and rules_in(bullet(line) or line)
    )
