"""OpenCode's prompts and tool calls, which its events and its transcripts have in the same form."""

from __future__ import annotations

from scars.hosts import actions
from scars.hosts.fields import records, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record

NAME = "opencode"


def unquoted(prompt: str) -> str:
    """`opencode run` puts quotes around a prompt that has spaces."""
    text = prompt.strip()
    inner = text[1:-1]
    is_quoted = text[:1] == text[-1:] == '"' and " " in inner and '"' not in inner.replace('\\"', "")
    return inner.replace('\\"', '"') if is_quoted else prompt


def tool_actions(call_id: str, tool: str, arguments: Record) -> list[Action]:
    target = arguments.get("filePath") or arguments.get("path")
    if tool in ("bash", "shell"):
        return [actions.shell_action(call_id, tool, arguments.get("command"), arguments.get("workdir"))]
    if tool in ("apply_patch", "patch"):
        return actions.patch_actions(call_id, string(arguments.get("patchText")))
    if tool == "write":
        return [actions.whole_write(call_id, tool, arguments.get("content"), target)]
    if tool in ("edit", "multiedit"):
        edits = records(arguments.get("edits")) or [arguments]
        return [actions.edit_action(call_id, tool, [(e.get("oldString"), e.get("newString")) for e in edits], target)]
    if tool in ("read", "grep", "glob"):
        return [actions.tool_action(call_id, tool, "read", arguments.get("pattern"), target)]
    return [actions.other_action(call_id, tool, arguments)] if tool else []


def ended(action: Action, output: str, exit_code: object, error: str) -> Action:
    """Our advice is stored after the tool's own output."""
    if error:
        return actions.with_result(action, False, error)
    is_known = action["action"] != "exec" or exit_code is not None
    return actions.with_result(action, not exit_code if is_known else None, output.partition("\n<scars>")[0])
