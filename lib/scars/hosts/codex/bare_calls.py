"""Codex calls that leave no completed item: denials, failed patches, sandbox failures, and all calls in old files."""

from __future__ import annotations

import re
import shlex

from scars.hosts import calls
from scars.hosts.calls import finish, record, string, text_of
from scars.hosts.tail import lenient_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record

BLOCKED = "Command blocked by PreToolUse hook"
LITERAL = r"""("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
SCRIPT_CALL = rf"""tools\.(?:(apply_patch)\(|exec_command\(\s*\{{\s*["']?cmd["']?\s*:)\s*{LITERAL}\s*[,}})]"""


def command_text(command: object) -> str:
    if not isinstance(command, list):
        return string(command)
    return string(command[2]) if len(command) == 3 and command[1] in ("-c", "-lc") else shlex.join(map(str, command))


def _direct_actions(call: Record) -> list[Action]:
    if call.get("name") == "apply_patch":
        return calls.patch_actions(call.get("call_id"), string(call.get("input")))
    arguments = lenient_row(string(call.get("arguments")).encode(errors="replace"))
    command = command_text(arguments.get("cmd") or arguments.get("command"))
    is_shell = call.get("name") in ("exec_command", "shell", "shell_command") and command
    return [calls.tool_action(call.get("call_id"), "Bash", "exec", command)] if is_shell else []


def _unquote(literal: str) -> str:
    if literal.startswith("'"):
        swaps = {"\\'": "'", '"': '\\"'}
        literal = '"' + re.sub(r'\\.|"', lambda found: swaps.get(found[0], found[0]), literal[1:-1]) + '"'
    return string(lenient_row(f'{{"text":{literal}}}'.encode(errors="replace")).get("text"))


def _script_actions(call: Record, items: list[Action]) -> list[Action]:
    """The first step of a Code Mode script that is spelled out and left no item."""
    ran = {item["text"] for item in items}
    patched = any(item["action"] == "write" for item in items)
    for is_patch, literal in re.findall(SCRIPT_CALL, string(call.get("input"))):
        text = _unquote(literal)
        if is_patch and not patched:
            return calls.patch_actions(call.get("call_id"), text)
        if not is_patch and text and text not in ran:
            return [calls.tool_action(call.get("call_id"), "Bash", "exec", text)]
    return []


def _outcome(text: str) -> tuple[bool | None, str]:
    header, _, body = text.partition("Output:\n")
    if code := re.search(r"(?:Process exited with code|Exit code:) (-?\d+)", header[:500]):
        return code[1] == "0", body
    printed = lenient_row(text.rpartition("\n")[2].encode(errors="replace"))
    if (number := printed.get("exit_code", record(printed.get("metadata")).get("exit_code"))) is not None:
        return number == 0, string(printed.get("output"))
    _, failed, reason = text.partition("apply_patch verification failed")
    return (False, failed + reason) if failed else (None, "")


def without_item(call: Record, items: list[Action], output: object) -> list[Action]:
    text = text_of(output)
    blocked = BLOCKED in text if call.get("name") == "exec" else text.startswith(BLOCKED)
    if call.get("name") != "exec":
        found = [] if any(item["id"] == call.get("call_id") for item in items) else _direct_actions(call)
    else:
        # What a script printed can be put down to a step only when no other step ran.
        found = _script_actions(call, items) if blocked or not items else []
    if blocked or not found:
        return [action | {"denied": True} for action in found]
    ok, shown = _outcome(text)
    return [] if ok is None else [finish(action, ok, shown) for action in found]  # still running: its item will come
