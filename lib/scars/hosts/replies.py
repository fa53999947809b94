"""What the hosts' replies have in common."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Record, Reply


def hook_fields(event: str, text: str, pause: bool) -> Record:
    """A reply in the form that most hosts share. It has no field that could approve a tool."""
    fields = {"permissionDecision": "deny", "permissionDecisionReason": text} if pause else {"additionalContext": text}
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def hook_output(event: str, text: str, pause: bool) -> str:
    return json.dumps(hook_fields(event, text, pause)) if text else ""


def stops_call(call: Call, reply: Reply) -> bool:
    return call["phase"] == "before" and reply.get("decision") in ("pause", "ask") and bool(reply.get("text"))


def sends_back(call: Call, reply: Reply) -> bool:
    """Never twice in a turn: no host reliably ends such a loop."""
    ends_turn = call["phase"] == "stop" and bool(call["actions"]) and not call.get("continued")
    return ends_turn and reply.get("decision") == "send_back" and bool(reply.get("text"))


def as_json(fields: Record) -> str:
    """Nothing to say is said with no output at all."""
    return json.dumps(fields) if fields else ""


def marked(reason: str) -> str:
    """Some hosts store a reason for going on as if the user had typed it. The mark tells our readers otherwise."""
    from scars.hosts.typed import OUR_MARK

    return reason if reason.startswith(OUR_MARK) else f"{OUR_MARK}\n{reason}\n</scars>"
