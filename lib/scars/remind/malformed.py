"""A rule or a lesson that cannot be read is off, so the person hears of it."""

from __future__ import annotations

from scars.base.plain_text import plain
from scars.index.index import open_index
from scars.index.lookup import unreadable_lesson_files
from scars.index.rule_index import malformed_rules
from scars.workspace.unapplied import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

MAX_NAMED = 3
LINE_CHARS = 300


def malformed_rule_notices(ws: Workspace) -> list[str]:
    if not ws.settings["features"]["lessons"]:
        return []
    found = malformed_rules(ws.caches.get("files") or open_index(ws, "folders"))
    lines = [
        f"scars: {plain(f'{path}: {warning}', LINE_CHARS)} (mend the file)." for path, warning in found[:MAX_NAMED]
    ]
    if len(found) > MAX_NAMED:
        lines.append("scars: `scars doctor` names more such rules.")
    return lines


def unreadable_lessons(ws: Workspace) -> list[Fault]:
    if not ws.settings["features"]["lessons"]:
        return []
    problems = unreadable_lesson_files(ws.caches.get("files") or open_index(ws, "folders"))
    return [Fault(f"a lesson is off: {plain(why, LINE_CHARS)}", "see `scars doctor`") for why in problems[:MAX_NAMED]]
