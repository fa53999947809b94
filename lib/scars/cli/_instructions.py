"""The part of `scars import` that is about instruction files."""

from __future__ import annotations

import os

from scars.base.phrases import counted
from scars.cli._pipes import commit, complain, say
from scars.learn.instructions.following import followed, reading
from scars.learn.instructions.syncing import distinct_rules, sync
from scars.markdown.syntax import one_line
from scars.workspace.workspace import Workspace

LINE_CHARS = 160


def import_instructions(ws: Workspace, paths: list[str], dry_run: bool, lists_the_rest: bool) -> bool:
    """False if there are no `paths`."""
    if not paths:
        return False
    synced = sync(ws, followed(ws), [reading(ws, ws.relative(os.path.realpath(path))) for path in paths])
    commit(ws, synced.events, dry_run)
    for problem in synced.problems:
        complain(problem)
    lines = [(file, line) for file, own in synced.lines.items() for line in own]
    rest = [f"  {file}:{line.number}: {one_line(line.text, LINE_CHARS)}" for file, line in lines if not line.rule]
    if rest and lists_the_rest:
        heading = f"no rule could be made of {counted(len(rest), 'line')}; your agent can try, with `scars add`:"
        say("\n".join([heading, *rest]))
    elif rest:
        say(f"no rule could be made of {counted(len(rest), 'line')}; `scars import {lines[0][0]}` lists that file's")
    types = [event["type"] for event in synced.events]
    new, stated = types.count("lesson.recorded"), len(distinct_rules(synced.lines))
    summary = f"{counted(new, 'rule')} from {counted(len(synced.lines), 'instruction file')}"
    summary += f" ({stated - new} already here)" if stated > new else ""
    summary += f", {types.count('lesson.marked')} ended" if "lesson.marked" in types else ""
    say(f"would import {summary}" if dry_run else f"imported {summary}; later edits are followed")
    return True
