"""OpenCode's events. Our plugin relays those of both its versions in one form, with the event as an argument."""

from __future__ import annotations

from scars.hosts import actions, calls, replies
from scars.hosts.fields import record, string, text_of
from scars.hosts.opencode.tools import NAME, ended, tool_actions, unquoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Record, Reply


ADVISES: tuple[str, ...] = ("start", "prompt", "after")  # before a tool it can only block
NOTIFIES: tuple[str, ...] = ("prompt", "stop")  # as a toast, in version 1
PAUSES = True
ASKS = False
SENDS_BACK = True
ENDS_TURNS = False  # `opencode run` does not wait for its plugins

PHASES = {"prompt": "prompt", "before": "before", "after": "after", "idle": "stop"}


def _is_subagent(session: str) -> bool:
    from scars.hosts.opencode.transcript import STORE

    return any("agent" in head for path in STORE.paths() for head in STORE.heads(path, session=session))


def parse(payload: Record, event: str | None) -> Call:
    call = calls.new_call(
        PHASES.get(event or "", "unrecognised"), event or "", payload.get("session"), payload.get("cwd")
    )
    if call["phase"] in ("prompt", "stop") and _is_subagent(call["session"]):
        call["agent"] = call["session"]
    if call["phase"] == "prompt":
        call["first"] = payload.get("first") is True
        call["compacted"] = payload.get("compacted") is True
        action = actions.prompt_action(payload.get("id"), unquoted(string(payload.get("text"))), bool(call["agent"]))
        return calls.with_actions(call, NAME, [action] if "text" in payload else [])
    if call["phase"] == "stop" and not call["agent"]:
        return calls.ending_turn(call, NAME, payload.get("id"), "", payload.get("continued"))
    if call["phase"] not in ("before", "after"):
        return call
    found = tool_actions(string(payload.get("id")), string(payload.get("tool")), record(payload.get("input")))
    if call["phase"] == "after":
        output = text_of(payload.get("output"))
        error = string(payload.get("error"))
        found = [ended(action, output, payload.get("exit"), error) for action in found]
    return calls.with_actions(call, NAME, found)


def reply(call: Call, reply: Reply) -> str:
    text = reply.get("text", "")
    fields: Record = {"notice": reply["notice"]} if reply.get("notice") else {}
    if replies.stops_call(call, reply) or replies.sends_back(call, reply):
        fields["block"] = replies.marked(text)
    elif text and call["phase"] in ADVISES:
        fields["text"] = replies.marked(text)
    return replies.as_json(fields)


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """Siblings are calls in one model message."""
    from scars.hosts.opencode.transcript import latest_calls

    own = call["actions"][0]["id"]
    return own != paused_action_id and {own, paused_action_id} <= latest_calls(call["session"])
