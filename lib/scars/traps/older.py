"""Lessons that version 0.1 made from a failed command and the next one that worked. Many were false, some harmful."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scars.traps.fixes import fixed
from scars.traps.sighting import sighting

if TYPE_CHECKING:
    from scars.base.records import Action, Lesson

WORKED_INSTEAD = "This worked instead: `"


def reread(lesson: Lesson) -> Lesson:
    """As the trap that its error would be today, or else retired. The file stays as it is."""
    failed: Action = {"action": "exec", "text": lesson["exact_command"] or "", "ok": False}
    failed["output"] = "\n".join(lesson["errors"])
    found = sighting(failed, "/")
    if found is None or not found.trap.is_proven:  # that nothing else mended it was not recorded
        return lesson | {"state": "retired"}
    offered = next((check for check in lesson["checklist"] if check.startswith(WORKED_INSTEAD)), "")
    worked: Action = {"action": "exec", "text": offered.removeprefix(WORKED_INSTEAD).removesuffix("`"), "ok": True}
    trap, instead = fixed(found, failed, worked) or (found.trap, "")
    return lesson | {
        "state": "confirmed",
        "origin": "trap",
        "title": trap.title,
        "rule": trap.rule,
        "pattern_key": trap.key,
        "checklist": [f"{WORKED_INSTEAD}{instead}`"] if instead else [],
        "advice": "",
        "exact_command": None,
        "errors": [],
    }
