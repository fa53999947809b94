"""Copilot CLI's hook payloads and replies. Its hooks use Claude Code's names of events and tools."""

from __future__ import annotations

import os
import re
import time

from scars.base.clock import epoch
from scars.hosts import actions, calls, replies, tail
from scars.hosts.copilot import home
from scars.hosts.fields import record, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply


NAME = "copilot"
ADVISES: tuple[str, ...] = ("start", "prompt", "before", "after")
NOTIFIES: tuple[str, ...] = ()
PAUSES = True
ASKS = True
SENDS_BACK = True
ENDS_TURNS = True

SHELL_TRAILER = r"\n?<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*$"
STARTED = time.time()
LAG_SECONDS = 0.3


def settled_transcript(session: str) -> str:
    """Copilot writes its rows once nothing has happened for a moment, as while it waits for us."""
    path = os.path.join(home(), "session-state", os.path.basename(session), "events.jsonl")
    while time.time() < STARTED + LAG_SECONDS and os.path.isdir(os.path.dirname(path)):
        if os.path.isfile(path) and os.path.getmtime(path) > STARTED:
            break
        time.sleep(0.02)
    return path


def has_own_hook(payload: Record) -> bool:
    return os.path.isfile(os.path.join(home(), "hooks", "scars.json"))


def tool_actions(call_id: str, tool: str, given: object) -> list[Action]:
    """A transcript has Copilot's own names for the tools."""
    arguments = record(given)
    target = arguments.get("path")
    patch = string(given) or string(arguments.get("input") or arguments.get("patch"))
    if tool in ("Bash", "bash", "powershell"):
        return [actions.shell_action(call_id, tool, arguments.get("command"))]
    if tool in ("Edit", "apply_patch") and patch:
        return actions.patch_actions(call_id, patch)
    if tool in ("Write", "create"):
        return [actions.whole_write(call_id, tool, arguments.get("file_text"), target)]
    if tool in ("Edit", "edit"):
        return [actions.edit_action(call_id, tool, [(arguments.get("old_str"), arguments.get("new_str"))], target)]
    if tool in ("Read", "view", "Grep", "grep", "rg", "Glob", "glob"):
        return [actions.tool_action(call_id, tool, "read", arguments.get("pattern"), target)]
    return [actions.other_action(call_id, tool, arguments)] if tool else []


def succeeded(action: Action, output: str) -> Action:
    """A command that fails is a success to Copilot: only the last line of its output tells."""
    if action["action"] != "exec":
        return actions.with_result(action, True, output)
    trailer = re.search(SHELL_TRAILER, output[-200:])
    if not trailer:  # still running
        return actions.with_result(action, None, output)
    return actions.with_result(action, trailer[1] == "0", output.removesuffix(trailer[0]))


def _tool_actions(payload: Record, event: str) -> list[Action]:
    found = tool_actions(calls.made_up_id(payload), string(payload.get("tool_name")), payload.get("tool_input"))
    if event == "PostToolUse":
        output = string(record(payload.get("tool_result")).get("text_result_for_llm"))
        return [succeeded(action, output) for action in found]
    if event == "PostToolUseFailure":
        return [actions.with_result(action, False, string(payload.get("error"))) for action in found]
    return found


def parse(payload: Record, event: str | None) -> Call:
    call = calls.named_event_call(payload, event, calls.PHASES)
    if call["phase"] == "prompt":
        action = actions.prompt_action(payload.get("timestamp"), text_of(payload.get("prompt")))
        return calls.with_actions(call, NAME, [action] if "prompt" in payload else [])
    if call["event"] == "Stop":
        return calls.ending_turn(call, NAME, payload.get("timestamp"), "", payload.get("stop_hook_active"))
    if call["phase"] in ("before", "after"):
        return calls.with_actions(call, NAME, _tool_actions(payload, call["event"]))
    return call


def reply(call: Call, reply: Reply) -> str:
    text = reply.get("text", "")
    if replies.stops_call(call, reply):
        decision = "ask" if reply["decision"] == "ask" else "deny"
        return replies.as_json({"permissionDecision": decision, "permissionDecisionReason": text})
    if replies.sends_back(call, reply):
        return replies.as_json({"decision": "block", "reason": replies.marked(text)})
    return replies.as_json({"additionalContext": text} if text and call["phase"] in ADVISES else {})


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """True while the model's latest answer is older than the pause, and the step that it began is not over."""
    for row in tail.last_rows(settled_transcript(call["session"]), '"type":"assistant.'):
        if row.get("type") in ("assistant.message", "assistant.turn_start", "assistant.turn_end"):
            return row["type"] == "assistant.message" and epoch(row["timestamp"]) < paused_at
    return False
