"""Errors of tools other than the shell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scars.traps.calls import is_plain
from scars.traps.complaints import checksum, complaints
from scars.traps.output import says
from scars.traps.trap import Found, Trap

if TYPE_CHECKING:
    from scars.base.records import Action


def in_tool_call(action: Action, output: list[str], root: str) -> Found | None:
    return _named(action, output) or _unnamed(action, output, root)


def _named(action: Action, output: list[str]) -> Found | None:
    tool, given = str(action.get("tool")), action.get("input")
    values = list(given.values()) if isinstance(given, dict) else []
    for kind, name, line in complaints(output) if is_plain(tool) else ():
        if kind == "tool" and name == tool and action.get("action") == "other":
            return Found(Trap("tool", tool), [], line)
        if kind == "parameter" and (name in given if isinstance(given, dict) else action.get("rejected")):
            return Found(Trap("parameter", tool, name), [], line)
        if kind in ("value", "subcommand", "tool") and name in values and is_plain(name):
            return Found(Trap("input", tool, name), [], line)
    return None


def _unnamed(action: Action, output: list[str], root: str) -> Found | None:
    """A file that the host will not read whole, or a server's tool that is out of order."""
    tool, text = str(action["tool"]), "\n".join(output)
    path = str(action.get("target") or "").removeprefix(root.rstrip("/") + "/")
    if action.get("action") == "read" and says(text, "large") and is_plain(path) and not path.startswith("/"):
        return Found(Trap("large", tool, path), [], output[0])
    broken = next((line for line in output if says(line, "broken")), None)
    if broken and tool.startswith("mcp__") and is_plain(tool) and not says(text, "passing"):
        return Found(Trap("broken", tool, checksum(broken)), [], broken)
    return None
