"""Cursor's hook payloads and replies, as its documents describe them."""

from __future__ import annotations

import os

from scars.hosts import actions, calls, replies
from scars.hosts.cursor import home
from scars.hosts.fields import parsed, record, records, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply


NAME = "cursor"
ADVISES: tuple[str, ...] = ("start", "after")
NOTIFIES: tuple[str, ...] = ()
PAUSES = True
ASKS = False
SENDS_BACK = True
ENDS_TURNS = False  # `agent -p` sends no stop

PHASES = {
    "sessionStart": "start",
    "beforeSubmitPrompt": "prompt",  # it takes no text, but tells us that a new turn has begun
    "preToolUse": "before",
    "postToolUse": "after",
    "stop": "stop",
    "sessionEnd": "stop",
    # These take no text for the model, or repeat one of the above.
    **dict.fromkeys(("postToolUseFailure", "subagentStart", "subagentStop"), "ignored"),
    **dict.fromkeys(("beforeShellExecution", "afterShellExecution", "afterFileEdit", "beforeReadFile"), "ignored"),
    **dict.fromkeys(("afterAgentResponse", "preCompact"), "ignored"),
}


def _project(payload: Record) -> str:
    """A user's hook starts in ~/.cursor. Of several open folders, take the one that the call is in."""
    roots = payload.get("workspace_roots")
    folders = [string(root) for root in roots] if isinstance(roots, list) else []
    arguments = record(payload.get("tool_input"))
    place = string(arguments.get("file_path") or arguments.get("path") or payload.get("cwd"))
    holding = [folder for folder in folders if f"{place}/".startswith(f"{folder}/")]
    return next(iter(holding or folders), string(payload.get("cwd")))


def has_own_hook(payload: Record) -> bool:
    for folder in (home(), os.path.join(_project(payload), ".cursor")):
        try:
            with open(os.path.join(folder, "hooks.json"), "rb") as file:
                if b"scars-hook" in file.read():
                    return True
        except OSError:
            continue
    return False


def tool_actions(call_id: str, tool: str, given: object) -> list[Action]:
    """The arguments of `Write` are not documented, so it takes each spelling that users report."""
    arguments = record(given)
    target = arguments.get("file_path") or arguments.get("path")
    if tool == "Shell":
        return [actions.shell_action(call_id, tool, arguments.get("command"), arguments.get("working_directory"))]
    if tool == "ApplyPatch":
        return actions.patch_actions(call_id, string(given) or string(arguments.get("patch")))
    if tool in ("Write", "StrReplace") and ("new_string" in arguments or "edits" in arguments):
        edits = records(arguments.get("edits")) or [arguments]
        return [actions.edit_action(call_id, tool, [(e.get("old_string"), e.get("new_string")) for e in edits], target)]
    if tool == "Write":
        return [actions.whole_write(call_id, tool, arguments.get("content") or arguments.get("contents"), target)]
    if tool == "Delete":
        return [actions.tool_action(call_id, tool, "write", "", target) | {"created": False}]
    if tool in ("Read", "ReadFile", "Grep", "Glob"):
        return [actions.tool_action(call_id, tool, "read", arguments.get("pattern"), target)]
    return [actions.other_action(call_id, tool, arguments)] if tool else []


def _ended(action: Action, tool_output: object) -> Action:
    result = record(tool_output) or parsed(tool_output)
    printed = string(result.get("stdout") or result.get("output")) + string(result.get("stderr"))
    return actions.with_result(action, not result.get("exitCode"), printed)


def parse(payload: Record, event: str | None) -> Call:
    name = string(payload.get("hook_event_name")) or event or ""
    session = payload.get("conversation_id") or payload.get("session_id")
    call = calls.new_call(PHASES.get(name, "unrecognised"), name, session, _project(payload))
    call["transcript"] = string(payload.get("transcript_path")) or None
    if name == "stop":
        continued = payload.get("loop_count") or payload.get("status", "completed") != "completed"
        return calls.ending_turn(call, NAME, payload.get("generation_id"), "", continued)
    if call["phase"] == "prompt":
        action = actions.prompt_action(payload.get("generation_id"), string(payload.get("prompt")))
        return calls.with_actions(call, NAME, [action])
    if call["phase"] not in ("before", "after"):
        return call
    found = tool_actions(
        string(payload.get("tool_use_id")), string(payload.get("tool_name")), payload.get("tool_input")
    )
    if call["phase"] == "after":
        found = [_ended(action, payload.get("tool_output")) for action in found]
    return calls.with_actions(call, NAME, found, payload.get("cwd"))


def reply(call: Call, reply: Reply) -> str:
    """Before a tool, any reply outside Cursor's schema blocks the call, so there we deny or say nothing."""
    text = reply.get("text", "")
    if call["phase"] == "prompt":
        return replies.as_json({"continue": True})
    if replies.stops_call(call, reply):
        return replies.as_json({"permission": "deny", "agent_message": text, "user_message": text})
    if replies.sends_back(call, reply):
        return replies.as_json({"followup_message": replies.marked(text)})
    return replies.as_json({"additional_context": text} if text and call["phase"] in ADVISES else {})


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    return False
