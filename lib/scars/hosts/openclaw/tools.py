"""OpenClaw's messages and tool calls, which its events and its transcripts have in the same form."""

from __future__ import annotations

from scars.hosts import actions
from scars.hosts.fields import record, records, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record

NAME = "openclaw"
NOT_TYPED = (
    "[OpenClaw ",
    "[cron:",
    "[Inter-session message]",
    "[Subagent Context]",
    "<<<BEGIN_OPENCLAW_INTERNAL",
    "Before accepting the previous final answer",
)
SUBAGENT = ":subagent:"  # in a session's key


def is_scheduled(session_key: str) -> bool:
    return ":cron:" in session_key


def is_group(session_key: str) -> bool:
    return ":group:" in session_key or ":channel:" in session_key


def is_from_owner(message: Record) -> bool:
    """Only a stored message tells. The host leaves the mark out unless its settings name the sender as an owner."""
    return record(message.get("__openclaw")).get("senderIsOwner") is True


def is_typed(text: str, provenance: object) -> bool:
    return record(provenance).get("kind") in (None, "external_user") and not text.lstrip().startswith(NOT_TYPED)


def without_metadata(text: str) -> str:
    """Chat channels put blocks about the sender, each a heading and fenced JSON, ahead of the message."""
    start = 0
    while (end := text.find("\n", start)) >= 0 and text.startswith("```json", end + 1):
        heading = text[start:end]
        fence = text.find("\n```", end + 1)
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
    status = string(details.get("status"))
    code = details.get("exitCode")
    if status in ("blocked", "denied") or status.startswith("approval-"):
        return action | {"denied": True}
    ok = None if status == "running" else not is_error and status not in ("failed", "error") and not code
    own_output = text_of(records(result.get("content"))[:1])  # our advice is stored as a further block
    return actions.with_result(action, ok, string(details.get("aggregated")) or own_output)
