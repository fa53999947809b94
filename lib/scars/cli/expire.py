"""`scars expire`."""

from __future__ import annotations

import sys

import click

from scars.cli._options import project_workspace
from scars.cli._pipes import emit, say


@click.command()
@click.option("--list", "listing", is_flag=True, help="List every tagged entry of MEMORY.md instead.")
def command(listing: bool) -> None:
    """Print an archive event for each entry of MEMORY.md, draft, capture and daily log that has outlived its time.

    Undated and untagged text never expires, and `scars restore` brings back what did.

    \b
    Examples:
      scars expire --list | jq 'select(.date == null and .expire == null)'
      scars expire | scars append && scars apply
    """
    from scars.memory.expiry import due_for_archive, lifetimes

    ws = project_workspace()
    entries = list(lifetimes(ws))
    mortal = [entry for entry in entries if entry["priority"] != "P0"]
    for entry in (entry for entry in mortal if entry["unreadable"]):
        place = f"{entry['path']}:{entry['line']}"
        say(f"{place}: {entry['unreadable']!r} is no day, or an ambiguous one, so it stays; write it like 2027-01-02")
    if listing:
        emit(entries, "lifetimes")
        return
    emit(due_for_archive(ws, say), "archive")
    undated = sum(not (entry["date"] or entry["expire"]) for entry in mortal)
    if undated and sys.stdout.isatty():
        say(f"P1 and P2 entries without a date, which never expire: {undated}; `scars expire --list` shows them")
