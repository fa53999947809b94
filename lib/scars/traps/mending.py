"""Whether the agent has supplied what an error said was missing, even if it never tried the call again."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from scars.traps.calls import main_commands
from scars.traps.sighting import has_worked, line_of

if TYPE_CHECKING:
    from scars.base.records import Action
    from scars.traps.trap import Trap

_DEFINE_TASKS = (
    "package.json",
    "makefile",
    "justfile",
    "taskfile",
    "mise.toml",
    "deno.json",
    "rakefile",
    "composer.json",
)


def supplies(trap: Trap, action: Action) -> bool:
    if not has_worked(action):
        return False
    missing = trap.name or trap.call.split()[-1]
    if action.get("action") == "write":
        return _defines(trap, missing, action)
    if trap.kind not in ("program", "module") or action.get("action") != "exec":
        return False
    return any("install" in words[1:3] and missing in words[2:] for words in main_commands(line_of(action)))


def _defines(trap: Trap, missing: str, edit: Action) -> bool:
    """A task in the file that lists them, or an option of the project's own program."""
    is_written = re.search(rf"(?<![\w:-]){re.escape(missing)}(?![\w-])", line_of(edit)) is not None
    if trap.kind not in ("subcommand", "flag") or not is_written:
        return False
    name = os.path.basename(edit.get("target") or "").lower()
    if trap.kind == "subcommand" and name.lstrip(".").startswith(_DEFINE_TASKS):
        return True
    is_own_program = "/" in trap.call.split()[0] or trap.call.split()[1:2] == ["-m"]
    return is_own_program and not name.endswith((".md", ".txt"))
