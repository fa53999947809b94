"""The completed items of a Codex transcript that are tool calls."""

from __future__ import annotations

import shlex

from scars.hosts import actions
from scars.hosts.fields import record, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record


def command_text(command: object) -> str:
    if not isinstance(command, list):
        return string(command)
    if len(command) == 3 and command[1] in ("-c", "-lc"):
        return string(command[2])
    return shlex.join(map(str, command))


def _folder(url: str) -> str:
    if "%" in url:
        from urllib.parse import unquote

        url = unquote(url)
    return url.removeprefix("file://")


def _change_fields(change: Record) -> Action:
    if change.get("type") == "add":
        return {"text": string(change.get("content")), "whole": True, "created": True}
    return actions.diff_fields(string(change.get("unified_diff")).split("\n")) | {"created": False}


def _calls(item: Record) -> tuple[list[Action], str]:
    """The item's actions, and their output."""
    kind, call_id = item.get("type"), item.get("id")
    if kind == "CommandExecution" and item.get("source") != "user_shell":
        command = command_text(item.get("command"))
        folder = _folder(string(item.get("cwd")))
        return [actions.shell_action(call_id, "Bash", command, folder)], string(item.get("aggregated_output"))
    if kind == "FileChange":
        changes = {path: _change_fields(record(change)) for path, change in record(item.get("changes")).items()}
        return actions.patch_writes(call_id, "apply_patch", changes), string(item.get("stderr"))
    if kind == "McpToolCall":
        call = actions.other_action(
            call_id, f"mcp__{item.get('server')}__{item.get('tool')}", record(item.get("arguments"))
        )
        return [call], text_of(record(item.get("result")).get("content"))
    return [], ""


def tool_actions(item: Record) -> list[Action]:
    calls, output = _calls(item)
    status = string(item.get("status"))
    if status == "declined":
        return [actions.refused(call) for call in calls]
    ok = item["exit_code"] == 0 if "exit_code" in item else {"completed": True, "failed": False}.get(status)
    return [actions.with_result(call, ok, output) for call in calls]
