"""Claude Code's tool calls and their results, as actions."""

from __future__ import annotations

from scars.hosts import actions
from scars.hosts.fields import records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record


def tool_action(call_id: object, tool: str, arguments: Record) -> Action:
    """Kimi Code has the same tools, with `path` for `file_path`."""
    if tool in ("Bash", "PowerShell"):
        return actions.tool_action(call_id, tool, "exec", arguments.get("command"))
    target = arguments.get("file_path") or arguments.get("notebook_path") or arguments.get("path")
    if tool == "Write":
        return actions.whole_write(call_id, tool, arguments.get("content"), target)
    if tool == "NotebookEdit":
        return actions.tool_action(call_id, tool, "write", arguments.get("new_source"), target) | {"created": False}
    if tool in ("Edit", "MultiEdit"):
        edits = records(arguments.get("edits")) or [arguments]
        return actions.edit_action(call_id, tool, [(e.get("old_string"), e.get("new_string")) for e in edits], target)
    if tool in ("Read", "Grep", "Glob"):
        return actions.tool_action(call_id, tool, "read", arguments.get("pattern"), target)
    return actions.other_action(call_id, tool, arguments)


def completed(action: Action, details: Record, output: str) -> Action:
    """A command that went to the background, or was cut off, has no known result."""
    is_unfinished = details.get("backgroundTaskId") or details.get("interrupted")
    return actions.with_result(action | _file_before(action, details), None if is_unfinished else True, output)


def _file_before(action: Action, response: Record) -> Action:
    """Only its result says whether a whole file was new, and what it held."""
    if not action.get("whole") or response.get("type") not in ("create", "update"):
        return {}
    if isinstance(response.get("originalFile"), str):
        return {"created": False, "old": response["originalFile"]}
    return {"created": response["type"] == "create"}
