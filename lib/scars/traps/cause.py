"""Why a call failed, as far as its output tells."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scars.rules.evaluate import breach
from scars.rules.scene import Scene
from scars.traps import named, unnamed
from scars.traps.calls import main_commands
from scars.traps.other_tools import in_tool_call
from scars.traps.output import output_lines, says

if TYPE_CHECKING:
    from scars.base.records import Action
    from scars.traps.trap import Found

_QUOTING = ("log", "logs", "diff", "show", "view", "blame")


def cause(action: Action, line: str, output: str, root: str) -> Found | None:
    """For a call that has failed, or whose status may hide a failure."""
    has_failed = action.get("ok") is False
    if action.get("action") != "exec":
        return in_tool_call(action, output_lines(output), root) if action.get("tool") else None
    lines = output_lines(output)
    found = named.in_command(line, lines, has_failed)
    if found is None and has_failed:
        found = named.refused_option(line, lines)
    if found is None and (has_failed or _says_it_itself(line, lines)):
        found = unnamed.condition(line, lines)
    if found is None and has_failed and not action.get("rejected"):
        found = None if says(output, "finding") else unnamed.other_failure(line, lines)
    if found is None or found.trap.rule["before"] == "start" or found.trap.kind == "glob":
        return found
    # A rule that would not have known this very call is of no use.
    return found if breach(found.trap.rule, Scene(action, root)) else None


def _says_it_itself(line: str, output: list[str]) -> bool:
    """Whether the output is a short one of a command that acts, and not a file or a log that one prints."""
    commands = main_commands(line)
    quotes = any(word in _QUOTING for words in commands for word in words[1:3])
    return bool(commands) and not quotes and len(output) <= 10
