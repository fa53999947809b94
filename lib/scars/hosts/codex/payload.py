"""Codex's hook payloads and replies."""

from __future__ import annotations

from itertools import islice

from scars.base.clock import epoch
from scars.hosts import actions, calls, replies, tail
from scars.hosts.claude import payload as claude
from scars.hosts.fields import record, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "codex"
ADVISES = claude.ADVISES
NOTIFIES = claude.NOTIFIES
PAUSES = True
ASKS = False  # it would run the tool
SENDS_BACK = True
ENDS_TURNS = True

INJECTED = ("# AGENTS.md instructions", "## Code review guidelines:")
REQUEST = "## My request for Codex:"


def is_scheduled(meta: Record) -> bool:
    """`meta` is the payload of a transcript's first row."""
    return meta.get("thread_source") not in (None, "user", "subagent")


def request_in(message: str) -> str:
    """The app and the editor extension put open files and attachments ahead of what was typed."""
    if message.lstrip().startswith(INJECTED):
        return ""
    return message.rpartition(REQUEST)[2] if message.lstrip().startswith("# ") else message


def _succeeded(transcript: str | None, call_id: str) -> bool | None:
    """The payload is the same for any exit code; only the transcript has it."""
    for row in tail.last_rows(transcript, call_id):
        item = record(record(row.get("payload")).get("item"))
        if item.get("id") == call_id and "exit_code" in item:
            return bool(item["exit_code"] == 0)
    return None


def _tool_actions(payload: Record, call: Call) -> list[Action]:
    tool = string(payload.get("tool_name"))
    call_id = string(payload.get("tool_use_id"))
    arguments = record(payload.get("tool_input"))
    command = string(arguments.get("command"))
    if tool == "Bash":
        found = [actions.tool_action(call_id, tool, "exec", command)] if command else []
    elif tool == "apply_patch":
        found = actions.patch_actions(call_id, command)
    else:
        found = [actions.other_action(call_id, tool, arguments)] if tool else []
    if call["phase"] == "after":
        response = payload.get("tool_response")
        ok = _succeeded(call["transcript"], call_id) if tool == "Bash" else True
        for action in found:
            actions.with_result(action, ok, text_of(record(response).get("content", response)))
    return found


def parse(payload: Record, event: str | None) -> Call:
    call = calls.named_event_call(payload, event, calls.PHASES)
    meta = record(tail.first_row(call["transcript"]).get("payload"))
    if meta.get("originator") == "codex_exec" or is_scheduled(meta):
        call["headless"] = True
    if call["event"] == "Stop":
        words = payload.get("last_assistant_message")
        continued = payload.get("stop_hook_active")
        return calls.ending_turn(call, NAME, payload.get("turn_id"), words, continued)
    if call["phase"] not in ("prompt", "before", "after"):
        return call
    if call["phase"] == "prompt":
        message = text_of(payload.get("prompt"))
        request = request_in(message)
        action = actions.prompt_action(payload.get("turn_id"), request or message, is_scheduled(meta) or not request)
        return calls.with_actions(call, NAME, [action] if "prompt" in payload else [])
    # A shell call's `cwd` is the command's own, which may lie outside the project.
    turn = record(next(tail.last_rows(call["transcript"], '"type":"turn_context"', 1 << 17), {}).get("payload"))
    call["cwd"] = string(payload.get("workspace_cwd") or turn.get("cwd") or meta.get("cwd")) or call["cwd"]
    return calls.with_actions(call, NAME, _tool_actions(payload, call), payload.get("cwd"))


def reply(call: Call, reply: Reply) -> str:
    return replies.as_json(claude.advice_or_block(call, reply) | claude.for_person(call, reply))


def _read_so_far(row: Record) -> object:
    """How far the model had read the session when it sent this call."""
    return record(row.get("metadata")).get("sampled_through_sequence")


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """Direct calls are siblings when the model had read equally far. The steps of a Code Mode script have no rows:
    they are siblings while the script is unanswered and older than the pause."""
    latest = islice(tail.last_rows(call["transcript"], '"call_id"'), 40)
    rows = [row for row in latest if row.get("type") == "response_item"]
    sent = {row["payload"].get("call_id"): row for row in rows if string(row["payload"].get("type")).endswith("_call")}
    own = call["actions"][0]["id"]
    if own in sent:
        read_so_far = _read_so_far(sent[own])
        return read_so_far is not None and read_so_far == _read_so_far(sent.get(paused_action_id, {}))
    return bool(rows) and rows[0] in sent.values() and epoch(rows[0]["timestamp"]) < paused_at
