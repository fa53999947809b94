"""The trigger.detected event, as every listener makes it."""

from __future__ import annotations

from scars.base.ids import derive_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event

MAX_TEXT_CHARS = 500
MAX_SCRIPT_CHARS = 20_000


def trigger(kind: str, action: Action, text: str) -> Event:
    """Redact `text` first."""
    # A resumed session copies rows with their id and time, so the session only stands in for a missing time.
    origin = action.get("ts") or action.get("session")
    event: Event = {"id": derive_id(kind, action.get("id"), origin, text), "type": "trigger.detected", "kind": kind}
    if action.get("ts") is not None:
        event["ts"] = action["ts"]
    if action.get("id") is not None:
        event["ref"] = str(action["id"])
    for name in ("session", "host"):
        if action.get(name) is not None:
            event[name] = str(action[name])
    return event | {"text": text}


def text_of(action: Action, field: str = "text") -> str:
    value = action.get(field)
    return value if isinstance(value, str) else ""


def is_from_user(action: Action) -> bool:
    """A prompt that a person typed: no subagent's task, and no answer of the agent."""
    return action.get("action") == "prompt" and not action.get("agent") and action.get("role") != "agent"
