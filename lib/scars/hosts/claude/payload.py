"""Claude Code's hook payloads and replies."""

from __future__ import annotations

import os

from scars.hosts import actions, calls, replies
from scars.hosts.claude import tools
from scars.hosts.fields import record, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "claude"
ADVISES: tuple[str, ...] = ("start", "prompt", "before", "after")
NOTIFIES: tuple[str, ...] = (*ADVISES, "stop")
PAUSES = True
ASKS = True
SENDS_BACK = True
ENDS_TURNS = True


def _tool_actions(payload: Record, event: str) -> list[Action]:
    tool = string(payload.get("tool_name"))
    action = tools.tool_action(payload.get("tool_use_id"), tool, record(payload.get("tool_input")))
    if event == "PostToolUseFailure" and payload.get("is_interrupt"):
        action = actions.cut_short(action)
    elif event == "PostToolUseFailure":
        action = actions.with_result(action, False, string(payload.get("error")))
    elif event == "PostToolUse":
        response = payload.get("tool_response")
        details = record(response)
        printed = string(details.get("stdout")) + string(details.get("stderr"))
        action = tools.completed(action, details, printed or text_of(response))
    return [action] if action["text"] or "target" in action else []


def guest(payload: Record) -> str | None:
    """These two run the hooks in Claude Code's settings, with payloads of their own."""
    if "cursor_version" in payload:
        return "cursor"
    # Claude Code inherits the variable when Copilot starts it, and sends no time.
    return "copilot" if os.environ.get("COPILOT_CLI") and "timestamp" in payload else None


def parse(payload: Record, event: str | None) -> Call:
    call = calls.named_event_call(payload, event, calls.PHASES)
    # `cwd` follows the agent's `cd`. The variable may be inherited from another session, so check whose it is.
    if os.environ.get("CLAUDE_CODE_SESSION_ID") == call["session"]:
        call["cwd"] = os.environ.get("CLAUDE_PROJECT_DIR") or call["cwd"]
        if os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0":  # as under `claude -p`
            call["headless"] = True
    if call["phase"] == "prompt":
        action = actions.prompt_action(payload.get("prompt_id"), text_of(payload.get("prompt")))
        return calls.with_actions(call, NAME, [action] if "prompt" in payload else [], payload.get("cwd"))
    if call["event"] == "Stop":
        words = payload.get("last_assistant_message")
        continued = payload.get("stop_hook_active")
        return calls.ending_turn(call, NAME, payload.get("prompt_id"), words, continued)
    if call["phase"] in ("before", "after"):
        return calls.with_actions(call, NAME, _tool_actions(payload, call["event"]), payload.get("cwd"))
    return call


def reply(call: Call, reply: Reply) -> str:
    return replies.as_json(_for_model(call, reply) | for_person(call, reply))


def _for_model(call: Call, reply: Reply) -> Record:
    if replies.stops_call(call, reply) and reply["decision"] == "ask":
        # Only the person reads the reason. The model gets the context, once the call is allowed.
        text = reply["text"]
        fields = {"permissionDecision": "ask", "permissionDecisionReason": text, "additionalContext": text}
        return {"hookSpecificOutput": {"hookEventName": call["event"], **fields}}
    return advice_or_block(call, reply)


def advice_or_block(call: Call, reply: Reply) -> Record:
    """What Codex understands too. Any text at a Stop forces another turn, so only `send_back` speaks there."""
    text = reply.get("text", "")
    if replies.sends_back(call, reply):
        return {"decision": "block", "reason": text}
    if text and call["phase"] in ADVISES:
        return replies.hook_fields(call["event"], text, replies.stops_call(call, reply))
    return {}


def for_person(call: Call, reply: Reply) -> Record:
    is_shown = call["phase"] in NOTIFIES and call["event"] != "SessionEnd"
    return {"systemMessage": reply["notice"]} if is_shown and reply.get("notice") else {}


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """Siblings are blocks of one model message."""
    from scars.hosts.claude import files

    own = call["actions"][0]["id"]
    path = files.own_file(call)
    if files.is_fresh(paused_at):
        files.await_call(path, own)
    message = files.message_of(path, own)
    return bool(message) and own != paused_action_id and message == files.message_of(path, paused_action_id)
