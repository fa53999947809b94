"""Claude Code's hook payloads and replies."""

from __future__ import annotations

import os
import time

from scars.hosts import calls
from scars.hosts.calls import record, records, string, text_of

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
LAG_CHECKS = 8

# Text that arrives as the user's although nobody typed it.
NOT_TYPED = (
    "<task-notification>",
    "<command-name>",
    "<command-message>",
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<system-reminder>",
    "<teammate-message",
    "<scheduled-task",
    "[Request interrupted by user",
)


def tool_action(call_id: object, tool: str, arguments: Record) -> Action:
    """Kimi Code has the same tools, with `path` for `file_path`."""
    if tool in ("Bash", "PowerShell"):
        return calls.tool_action(call_id, tool, "exec", arguments.get("command"))
    target = arguments.get("file_path") or arguments.get("notebook_path") or arguments.get("path")
    if tool == "Write":
        return calls.whole_write(call_id, tool, arguments.get("content"), target)
    if tool == "NotebookEdit":
        return calls.tool_action(call_id, tool, "write", arguments.get("new_source"), target) | {"created": False}
    if tool in ("Edit", "MultiEdit"):
        edits = records(arguments.get("edits")) or [arguments]
        return calls.edit_action(call_id, tool, [(e.get("old_string"), e.get("new_string")) for e in edits], target)
    if tool in ("Read", "Grep", "Glob"):
        return calls.tool_action(call_id, tool, "read", arguments.get("pattern"), target)
    return calls.other_action(call_id, tool, arguments)


def _tool_actions(payload: Record, event: str) -> list[Action]:
    tool = string(payload.get("tool_name"))
    action = tool_action(payload.get("tool_use_id"), tool, record(payload.get("tool_input")))
    if event == "PostToolUseFailure":
        if payload.get("is_interrupt"):
            action |= {"denied": True, "interrupted": True}
        else:
            calls.finish(action, False, string(payload.get("error")))
    elif event == "PostToolUse":
        response = payload.get("tool_response")
        details = record(response)
        output = string(details.get("stdout")) + string(details.get("stderr")) or text_of(response)
        action |= file_before(action, details)
        calls.finish(action, None if is_unfinished(details) else True, output)
    return [action] if action["text"] or "target" in action else []


def file_before(action: Action, response: Record) -> Record:
    """Only its result says whether a whole file was new, and what it held."""
    if not action.get("whole") or response.get("type") not in ("create", "update"):
        return {}
    if isinstance(response.get("originalFile"), str):
        return {"created": False, "old": response["originalFile"]}
    return {"created": response["type"] == "create"}


def is_unfinished(response: Record) -> bool:
    return bool(response.get("backgroundTaskId") or response.get("interrupted"))


def parse(payload: Record, event: str | None) -> Call:
    call = calls.named_event_call(payload, event, calls.PHASES)
    # `cwd` follows the agent's `cd`. The variable may be inherited from another session, so check whose it is.
    if os.environ.get("CLAUDE_CODE_SESSION_ID") == call["session"]:
        call["cwd"] = os.environ.get("CLAUDE_PROJECT_DIR") or call["cwd"]
    if call["phase"] == "prompt":
        text = text_of(payload.get("prompt"))
        action = calls.prompt_action(payload.get("prompt_id"), text, text.lstrip().startswith(NOT_TYPED))
        return calls.with_actions(call, NAME, [action] if "prompt" in payload else [], payload.get("cwd"))
    if call["event"] == "Stop":
        words, continued = payload.get("last_assistant_message"), payload.get("stop_hook_active")
        return calls.ending_turn(call, NAME, payload.get("prompt_id"), words, continued)
    if call["phase"] in ("before", "after"):
        return calls.with_actions(call, NAME, _tool_actions(payload, call["event"]), payload.get("cwd"))
    return call


def reply(call: Call, reply: Reply) -> str:
    return calls.as_json(_for_model(call, reply) | for_person(call, reply))


def _for_model(call: Call, reply: Reply) -> Record:
    text = reply.get("text", "")
    if calls.stops_call(call, reply) and reply["decision"] == "ask":
        # Only the person reads the reason. The model gets the context, once the call is allowed.
        fields = {"permissionDecision": "ask", "permissionDecisionReason": text, "additionalContext": text}
        return {"hookSpecificOutput": {"hookEventName": call["event"], **fields}}
    return advice_or_block(call, reply)


def advice_or_block(call: Call, reply: Reply) -> Record:
    """What Codex understands too. Any text at a Stop forces another turn, so only `send_back` speaks there."""
    text = reply.get("text", "")
    if calls.sends_back(call, reply):
        return {"decision": "block", "reason": text}
    if text and call["phase"] in ADVISES:
        return calls.hook_fields(call["event"], text, calls.stops_call(call, reply))
    return {}


def for_person(call: Call, reply: Reply) -> Record:
    is_shown = call["phase"] in NOTIFIES and call["event"] != "SessionEnd"
    return {"systemMessage": reply["notice"]} if is_shown and reply.get("notice") else {}


def _message_of(transcript: str, call_id: str) -> object:
    from scars.hosts import tail

    for row in tail.last_rows(transcript, call_id):
        message = record(row.get("message"))
        if row.get("type") == "assistant" and any(b.get("id") == call_id for b in records(message.get("content"))):
            return message.get("id")
    return None


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """Siblings are blocks of one model message. The transcript lags, so soon after a pause it is worth a short wait."""
    path, own = call["transcript"] or "", call["actions"][0]["id"]
    if call["agent"]:
        path = f"{path.removesuffix('.jsonl')}/subagents/agent-{call['agent']}.jsonl"
    waits = LAG_CHECKS if abs(time.time() - paused_at) < 120 and os.path.isdir(os.path.dirname(path)) else 0
    while not (message := _message_of(path, own)) and waits:
        time.sleep(0.025)
        waits -= 1
    return bool(message) and own != paused_action_id and message == _message_of(path, paused_action_id)
