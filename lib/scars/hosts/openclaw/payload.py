"""OpenClaw's plugin events, which our plugin relays as `{event, ctx}` with the event's name as an argument."""

from __future__ import annotations

import json

from scars.hosts import actions, calls, replies
from scars.hosts.fields import record, string, text_of
from scars.hosts.openclaw.tools import (
    NAME,
    SUBAGENT,
    ended,
    is_group,
    is_scheduled,
    is_typed,
    tool_actions,
    without_metadata,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Record, Reply

ADVISES: tuple[str, ...] = ("start", "prompt", "after")  # before a tool it can only block
PAUSES = True
NOTIFIES: tuple[str, ...] = ()
ASKS = True
SENDS_BACK = False  # it ignores a request to go on once the turn has changed a file
ENDS_TURNS = True

PHASES = {
    "session_start": "start",
    "before_prompt_build": "prompt",
    "before_tool_call": "before",
    "after_tool_call": "after",
    "tool_result_middleware": "after",
    "agent_end": "stop",
    "session_end": "stop",
    "before_reset": "ignored",
    "message_received": "ignored",
}
APPROVAL_CHARS = 512
INNER_CALL = "tool_search_code:"


def parse(payload: Record, event: str | None) -> Call:
    data, context = record(payload.get("event")), record(payload.get("ctx"))
    phase = PHASES.get(event or "", "unrecognised")
    call = calls.new_call(phase, event or "", context.get("sessionId"), context.get("workspaceDir") or data.get("cwd"))
    call["agent"] = call["session"] if SUBAGENT in string(context.get("sessionKey")) else ""
    call["compacted"] = data.get("compacted") is True
    automated = context.get("trigger", "user") != "user" or is_scheduled(string(context.get("sessionKey")))
    if phase == "prompt":
        text = without_metadata(text_of(data.get("currentUserMessage") or data.get("prompt")))
        automated = automated or not is_typed(text, context.get("inputProvenance"))
        found = [actions.prompt_action(context.get("runId"), text)] if "prompt" in data else []
        if is_group(string(context.get("sessionKey"))):
            found = [action | {"in_group": True} for action in found]
    elif phase in ("before", "after"):
        arguments = record(data.get("params") or data.get("args"))
        found = tool_actions(data.get("toolCallId"), string(data.get("toolName")), arguments)
        if not found and "code" in arguments:
            call["phase"] = "ignored"
            return call
        if phase == "after":
            result = record(data.get("result"))
            is_error = data.get("isError") or data.get("error")
            found = [ended(action, result, is_error) for action in found]
    else:
        if phase == "stop" and automated:
            call["phase"] = "ignored"
        return call
    return calls.with_actions(call, NAME, [action | {"automated": True} if automated else action for action in found])


def reply(call: Call, reply: Reply) -> str:
    text = reply.get("text", "")
    if replies.stops_call(call, reply) and reply["decision"] == "ask":
        request = {"title": "A rule of yours applies", "description": text[:APPROVAL_CHARS]}
        return json.dumps({"requireApproval": request})
    if replies.stops_call(call, reply):
        return json.dumps({"block": True, "blockReason": text})
    if text and call["phase"] in ADVISES:
        return json.dumps({"text" if call["phase"] == "after" else "prependContext": text})
    return ""


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """Siblings are steps of one Code Mode script, or calls in one model message."""
    own, paused = (
        call_id.removeprefix(INNER_CALL).rsplit(":", 2)[0] if call_id.startswith(INNER_CALL) else call_id
        for call_id in (call["actions"][0]["id"], paused_action_id)
    )
    if own == paused:
        return paused_action_id.startswith(INNER_CALL)
    from scars.hosts.openclaw import transcript as reader

    return {own, paused} <= reader.latest_calls(call["session"])
