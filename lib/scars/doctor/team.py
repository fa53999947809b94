"""What hooks and jobs have left undone, so as not to change a file that git tracks."""

from __future__ import annotations

from collections.abc import Iterator

from scars.apply.tracked import changing_tracked_files
from scars.base.phrases import counted
from scars.doctor.findings import Finding, note
from scars.log.history import open_history
from scars.memory.expiry import due_for_archive
from scars.stats.promotion.decide import promoter
from scars.workspace.workspace import Workspace


def left_to_you(ws: Workspace) -> Iterator[Finding]:
    if ws.repository is None:
        return
    why = "hooks, and jobs in a team, change no tracked file"
    expired = changing_tracked_files(ws, due_for_archive(ws, lambda _: None))
    if expired:
        remedy = "run `scars expire | scars append && scars apply`, and commit"
        yield note(f"{counted(len(expired), 'note')} ran out of time; {why}", remedy)
    decide = promoter(ws)
    decisions = (decide(stats)[0] for stats in open_history(ws).stats().values())
    moves = changing_tracked_files(ws, [event for event in decisions if event])
    if moves:
        remedy = "run `scars log | scars stats | scars promote | scars append && scars apply`, and commit"
        yield note(f"{counted(len(moves), 'lesson')} earned another level; {why}", remedy)
