"""What asks the agent to write a lesson. Every session pays for these words; `scars add --help` has the rest."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hint
    from scars.workspace.workspace import Workspace


def scars_command(ws: Workspace) -> str:
    """How the agent's shell can call us, with the settings that this hook has."""
    import shlex

    on_path = any(os.path.isfile(os.path.join(folder, "scars")) for folder in os.environ.get("PATH", "").split(":"))
    beside = os.path.join(os.path.dirname(os.path.abspath(sys.argv[0])), "scars")
    words = ["scars" if on_path or not os.path.isfile(beside) else beside]
    return shlex.join([*words, *(["--config", os.path.abspath(ws.config)] if ws.config else [])])


def standing_request(ws: Workspace) -> str:
    """One line of the brief. Empty where nothing is learned."""
    if not _learns(ws):
        return ""
    return (
        "When the user corrects how you work or code, or states a preference, and it will hold for other tasks too,"
        f" save it: see `{scars_command(ws)} add --help`."
    )


def durable_remark(ws: Workspace, prompt: str) -> Hint | None:
    """The hint for a prompt that says "always", "from now on" or the like."""
    if not _learns(ws):
        return None
    from scars.notice.durable import has_durability_cue

    if not has_durability_cue(prompt):
        return None
    text = f"If this holds beyond the task at hand, save it as a rule now: see `{scars_command(ws)} add --help`."
    return {"kind": "write-lesson", "text": text}


def _learns(ws: Workspace) -> bool:
    features = ws.settings["features"]
    return bool(features["lessons"] and features["triggers"] and not ws.bare and not ws.visiting)
