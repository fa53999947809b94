"""`scars import`."""

from __future__ import annotations

import os
from collections import Counter
from typing import TYPE_CHECKING

import click

from scars.base import ScarsError
from scars.base.phrases import counted
from scars.cli._options import dry_run_option, project_workspace
from scars.cli._pipes import commit, complain, say
from scars.cli._progress import LONG, tracked

if TYPE_CHECKING:
    from scars.base.records import Event
    from scars.learn.importing import PassOver
    from scars.lessons.imports import Note
    from scars.workspace.workspace import Workspace

MAX_OTHER_FILES = 20
FOLDERS = {"": "lesson", "errors": "error", "feature-requests": "feature request"}


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True))
@dry_run_option
def command(paths: tuple[str, ...], dry_run: bool) -> None:
    """Bring in the lessons that you or other tools have written down.

    With no PATHS it looks in .learnings/, tasks/lessons.md, docs/solutions/, hookify's rules and Claude Code's memory.
    A file of several lessons is split. Whatever is not imported is named, with the reason. The originals are left
    alone, and a second run adds only what is new.

    In CLAUDE.md, AGENTS.md, .claude/rules/ and .cursor/rules/, each line that leaves no doubt becomes a rule, and
    later edits are followed. Name such a file to see the lines that did not.

    \b
    Examples:
      scars import --dry-run
      scars import CLAUDE.md
      scars import notes/gotchas.md ../other-project
    """
    from more_itertools import chunked, partition, unique_everseen

    from scars.cli._instructions import import_instructions
    from scars.learn import importing
    from scars.learn.instructions.following import is_instruction_file

    ws = project_workspace()
    passed_over: dict[str, list[str]] = {}

    def pass_over(path: str, reason: str) -> None:
        passed_over.setdefault(reason, []).append(ws.relative(os.path.abspath(path)))

    found = importing.named_files(paths, pass_over)
    if not paths:
        found = importing.usual_places(ws.root, pass_over) + importing.instruction_files(ws.root)
    others, instructions = partition(is_instruction_file, unique_everseen(found, os.path.realpath))
    has_instructions = import_instructions(ws, list(instructions), dry_run, lists_the_rest=bool(paths))
    files = list(others)
    notes = {file: _notes(ws, file, pass_over) for file in tracked(files, "Reading")}
    _name_passed_over(passed_over)
    if has_instructions and not files:
        return
    if not files:
        say(f"found nothing to import in {', '.join(paths) or 'the usual places'}; name a Markdown file or a folder")
        return
    every = [note for own in notes.values() for note in own]
    changed = importing.changed_notes(ws, every)
    for file, own in notes.items():
        for lesson in (changed[note.event_id] for note in own if note.event_id in changed):
            say(f"{ws.relative(os.path.abspath(file))} has changed since it was imported; {lesson} stays as it is")
    events = importing.new_lessons(ws, tracked(every, "Checking"))
    for some in tracked(list(chunked(events, LONG)), "Writing", 2):
        commit(ws, some, dry_run)
    _name_what_needs_a_look(events)
    sources = counted(sum(map(bool, notes.values())), "file")
    say(f"{'would import' if dry_run else 'imported'} {_summary(events, len(every))} from {sources}")


def _name_what_needs_a_look(events: list[Event]) -> None:
    for event in events:
        if "\ufffd" in event["markdown"]:
            say(f"{event['lesson']} has bytes that are not UTF-8, shown as \ufffd; its original has the text")
    unsolved = sum(event["file"].startswith("errors/") for event in events)
    if unsolved:
        say(f"lessons/errors/ keeps {counted(unsolved, 'error')} with no fix; write one in and move it up a folder")


def _notes(ws: Workspace, path: str, pass_over: PassOver) -> list[Note]:
    from scars.learn.importing import read_source

    try:
        reading = read_source(ws, path)
    except (ScarsError, OSError) as problem:
        complain(str(problem))
        return []
    if not reading.notes:
        pass_over(path, reading.skipped or "it holds no lesson")
    for remark in reading.remarks:
        say(f"{ws.relative(os.path.abspath(path))}: {remark}")
    return reading.notes


def _name_passed_over(passed_over: dict[str, list[str]]) -> None:
    for reason, paths in passed_over.items():
        # A folder may hold thousands of pictures or source files.
        named = paths[:MAX_OTHER_FILES] if reason.endswith("not Markdown") else paths
        for path in named:
            say(f"skipped {path}: {reason}")
        if len(paths) > len(named):
            say(f"skipped {len(paths) - len(named)} more that are not Markdown")


def _summary(events: list[Event], found: int) -> str:
    kinds = Counter(FOLDERS[event["file"].rpartition("/")[0]] for event in events)
    known = f" ({found - len(events)} already here)" if found > len(events) else ""
    return (", ".join(counted(number, noun) for noun, number in kinds.items()) or "nothing") + known
