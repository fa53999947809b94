"""Gemini CLI's hook payloads and replies."""

from __future__ import annotations

import re

from scars.base.clock import epoch
from scars.hosts import actions, calls, replies, tail
from scars.hosts.fields import record, records, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply


NAME = "gemini"
ADVISES: tuple[str, ...] = ("start", "prompt", "after")  # before a tool it can only block
NOTIFIES: tuple[str, ...] = ("prompt", "before", "after", "stop")
PAUSES = True
ASKS = False
SENDS_BACK = True
ENDS_TURNS = True

PHASES = {
    "BeforeAgent": "prompt",
    "BeforeTool": "before",
    "AfterTool": "after",
    "AfterAgent": "stop",
    "SessionEnd": "stop",
    # Text given at SessionStart makes Gemini drop the first prompt on resume, so that prompt carries the brief.
    **dict.fromkeys(("SessionStart", "PreCompress", "Notification"), "ignored"),
    **dict.fromkeys(("BeforeModel", "AfterModel", "BeforeToolSelection"), "ignored"),
}
SEARCHES = ("grep_search", "search_file_content", "glob", "list_directory")
SHELL_TRAILER = r"(?m)^(?:Exit Code: (-?\d+)|Signal: (.+)|(Background PIDs): .*|Process Group PGID: .*)$\n?"


def tool_action(call_id: str, tool: str, arguments: Record) -> Action:
    target = arguments.get("file_path") or arguments.get("absolute_path")
    if tool == "run_shell_command":
        return actions.shell_action(call_id, tool, arguments.get("command"), arguments.get("dir_path"))
    if tool == "write_file":
        return actions.whole_write(call_id, tool, arguments.get("content"), target)
    if tool == "replace":
        return actions.edit_action(call_id, tool, [(arguments.get("old_string"), arguments.get("new_string"))], target)
    if tool == "read_file" or tool in SEARCHES:
        return actions.tool_action(call_id, tool, "read", arguments.get("pattern"), target or arguments.get("dir_path"))
    return actions.other_action(call_id, tool, arguments)


def ended(action: Action, output: str, error: str) -> Action:
    """A command that fails is no error to Gemini: only a line after its output tells."""
    output = output.partition("<hook_context>")[0]
    if error or action["action"] != "exec":
        return actions.with_result(action, not error, error or output)
    output = output.strip().removeprefix("<untrusted_context>").removesuffix("</untrusted_context>").strip()
    if not output.startswith("Output:"):  # timed out, or sent to the background
        return actions.with_result(action, None, output)
    failed = any(code not in ("", "0") or signal for code, signal, _ in re.findall(SHELL_TRAILER, output[-300:]))
    printed = re.sub(SHELL_TRAILER, "", output).removeprefix("Output:").strip()
    return actions.with_result(action, not failed, "" if printed == "(empty)" else printed)


def _tool_actions(payload: Record, phase: str) -> list[Action]:
    tool = string(payload.get("tool_name"))
    arguments = record(payload.get("tool_input"))
    action = tool_action(calls.made_up_id(payload), tool, arguments)
    if phase == "after":
        response = record(payload.get("tool_response"))
        action = ended(
            action, text_of(response.get("llmContent")), string(record(response.get("error")).get("message"))
        )
    return [action] if tool else []


def _last_answer(call: Call) -> Record:
    rows = tail.last_rows(call["transcript"], '"type":"gemini"')
    return next((row for row in rows if row.get("type") == "gemini"), {})


def parse(payload: Record, event: str | None) -> Call:
    call = calls.named_event_call(payload, event, PHASES)
    if call["phase"] == "prompt":
        action = actions.prompt_action(payload.get("timestamp"), text_of(payload.get("prompt")))
        call["first"] = not _last_answer(call)
        return calls.with_actions(call, NAME, [action] if "prompt" in payload else [])
    if call["event"] == "AfterAgent":
        words = payload.get("prompt_response")
        continued = payload.get("stop_hook_active")
        return calls.ending_turn(call, NAME, payload.get("timestamp"), words, continued)
    if call["phase"] in ("before", "after"):
        return calls.with_actions(call, NAME, _tool_actions(payload, call["phase"]))
    return call


def reply(call: Call, reply: Reply) -> str:
    text = reply.get("text", "")
    fields: Record = {}
    if replies.stops_call(call, reply) or replies.sends_back(call, reply):
        fields = {"decision": "deny", "reason": replies.marked(text)}
    elif text and call["phase"] in ADVISES:
        fields = replies.hook_fields(call["event"], text, False)
    if reply.get("notice") and call["event"] != "SessionEnd":
        fields["systemMessage"] = reply["notice"]
    return replies.as_json(fields)


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """True while the model's latest answer is older than the pause, and has no results yet."""
    answer = _last_answer(call)
    has_results = any(sent.get("result") for sent in records(answer.get("toolCalls")))
    return "timestamp" in answer and not has_results and epoch(answer["timestamp"]) < paused_at
