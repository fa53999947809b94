"""The part of `scars import` that is about instruction files."""

from __future__ import annotations

import os

from scars.base.phrases import counted
from scars.cli._pipes import commit, complain, say
from scars.learn.instructions.following import followed, reading
from scars.learn.instructions.syncing import Synced, distinct_rules, sync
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
    _name_the_rest(synced, lists_the_rest)
    summary = _summary(synced)
    say(f"would import {summary}" if dry_run else f"imported {summary}; later edits are followed")
    return True


def _name_the_rest(synced: Synced, in_full: bool) -> None:
    lines = [(file, line) for file, own in synced.lines.items() for line in own]
    rest = [f"  {file}:{line.number}: {one_line(line.text, LINE_CHARS)}" for file, line in lines if not line.rule]
    if not rest:
        return
    opening = f"no rule could be made of {counted(len(rest), 'line')}"
    if in_full:
        say("\n".join([f"{opening}; your agent can try, with `scars add`:", *rest]))
    else:
        say(f"{opening}; to see which, name the file: `scars import {lines[0][0]}`")


def _summary(synced: Synced) -> str:
    types = [event["type"] for event in synced.events]
    new, ended = types.count("lesson.recorded"), types.count("lesson.marked")
    stated = len(distinct_rules(synced.lines))
    summary = f"{counted(new, 'rule')} from {counted(len(synced.lines), 'instruction file')}"
    if stated > new:
        summary += f" ({stated - new} already here)"
    if ended:
        summary += f", {ended} ended"
    return summary
