"""`scars import`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import click

from scars.base.phrases import counted
from scars.cli._options import dry_run_option, project_workspace
from scars.cli._pipes import commit, complain, say
from scars.cli._progress import LONG, tracked

if TYPE_CHECKING:
    from scars.base.records import Event

FOLDERS = {"": "lesson", "errors": "error", "feature-requests": "feature request"}


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True))
@dry_run_option
def command(paths: tuple[str, ...], dry_run: bool) -> None:
    """Bring in .learnings files, Claude Code's feedback_*.md, hookify rules and plain lesson files.

    With no PATHS it looks where those tools keep them for this workspace. The originals are left alone, and a second
    run adds only what is new.

    \b
    Examples:
      scars import --dry-run
      scars import .learnings docs/solutions
    """
    from more_itertools import chunked

    from scars.learn.importing import new_lessons, read_sources, source_files, usual_places

    ws = project_workspace()
    files = [file for path in paths for file in source_files(path)] if paths else usual_places(ws.root)
    if not files:
        say(f"found nothing to import in {', '.join(paths) or 'the usual places'}; name a Markdown file or a folder")
        return
    notes = read_sources(ws, tracked(files, "Reading"), complain)
    events = new_lessons(ws, tracked(notes, "Checking"))
    for some in tracked(list(chunked(events, LONG)), "Writing", 2):
        commit(ws, some, dry_run)
    for event in (event for event in events if "\ufffd" in event["markdown"]):
        say(f"{event['lesson']} has bytes that are not UTF-8, shown as \ufffd; its original has the text")
    say(
        f"{'would import' if dry_run else 'imported'} {_summary(events, len(notes))} from {counted(len(files), 'file')}"
    )


def _summary(events: list[Event], found: int) -> str:
    kinds = Counter(FOLDERS[event["file"].rpartition("/")[0]] for event in events)
    known = f" ({found - len(events)} already here)" if found > len(events) else ""
    return (", ".join(counted(number, noun) for noun, number in kinds.items()) or "nothing") + known
