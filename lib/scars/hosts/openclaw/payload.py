"""OpenClaw's plugin events, which our plugin relays as `{event, ctx}` with the event's name as an argument."""

from __future__ import annotations

import json

from scars.hosts import actions, calls, replies
from scars.hosts.fields import record, records, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "openclaw"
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
NOT_TYPED = (
    "[OpenClaw ",
    "[cron:",
    "[Inter-session message]",
    "[Subagent Context]",
    "<<<BEGIN_OPENCLAW_INTERNAL",
    "Before accepting the previous final answer",
)
APPROVAL_CHARS = 512
INNER_CALL = "tool_search_code:"
SUBAGENT = ":subagent:"  # in a session's key


def is_scheduled(session_key: str) -> bool:
    return ":cron:" in session_key


def is_typed(text: str, provenance: object) -> bool:
    return record(provenance).get("kind") in (None, "external_user") and not text.lstrip().startswith(NOT_TYPED)


def without_metadata(text: str) -> str:
    """Chat channels put blocks about the sender, each a heading and fenced JSON, ahead of the message."""
    start = 0
    while (end := text.find("\n", start)) >= 0 and text.startswith("```json", end + 1):
        heading, fence = text[start:end], text.find("\n```", end + 1)
        if fence < 0 or not ("⟦openclaw:ctx⟧" in heading or "(untrusted" in heading):
            break
        start = fence + 4
        while text.startswith("\n", start):
            start += 1
    return text[start:].removeprefix("[Queued messages while agent was busy]").strip()


def tool_actions(call_id: object, tool: str, arguments: Record) -> list[Action]:
    """None for a Code Mode script, whose source poses as a command; each call inside it is reported by itself."""
    if tool == "exec" and "code" in arguments:
        return []
    if tool in ("exec", "Bash", "exec_command"):  # the last two are the Codex runtime's
        command = arguments.get("command") or arguments.get("cmd")
        return [actions.shell_action(call_id, tool, command, arguments.get("workdir"))]
    if tool == "apply_patch":
        return actions.patch_actions(call_id, string(arguments.get("input") or arguments.get("command")))
    target = arguments.get("path") or arguments.get("file_path")
    if tool == "write":
        return [actions.whole_write(call_id, tool, arguments.get("content"), target)]
    if tool == "edit":
        edits = records(arguments.get("edits")) or [arguments]
        return [actions.edit_action(call_id, tool, [(e.get("oldText"), e.get("newText")) for e in edits], target)]
    if tool == "read":
        return [actions.tool_action(call_id, tool, "read", "", target)]
    return [actions.other_action(call_id, tool, arguments)] if tool else []


def ended(action: Action, result: Record, is_error: object) -> Action:
    """A command that exits 1 is no error to OpenClaw; only its details tell."""
    details = record(result.get("details"))
    status, code = string(details.get("status")), details.get("exitCode")
    if status in ("blocked", "denied") or status.startswith("approval-"):
        return action | {"denied": True}
    ok = None if status == "running" else not is_error and status not in ("failed", "error") and not code
    own_output = text_of(records(result.get("content"))[:1])  # our advice is stored as a further block
    return actions.with_result(action, ok, string(details.get("aggregated")) or own_output)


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
    elif phase in ("before", "after"):
        arguments = record(data.get("params") or data.get("args"))
        found = tool_actions(data.get("toolCallId"), string(data.get("toolName")), arguments)
        if not found and "code" in arguments:
            call["phase"] = "ignored"
            return call
        if phase == "after":
            result, is_error = record(data.get("result")), data.get("isError") or data.get("error")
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
