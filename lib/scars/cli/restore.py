"""`scars restore`."""

from __future__ import annotations

import click

from scars.cli._options import dry_run_option, project_workspace
from scars.cli._pipes import commit, emit, say, typed


@click.command()
@click.argument("what", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Bring back all that is archived.")
@dry_run_option
def command(what: tuple[str, ...], everything: bool, dry_run: bool) -> None:
    """Bring back the same bytes from the archive, or with no argument list it.

    Each WHAT is an id from the list, a file's name, or words of a title. What you restore does not expire again.

    \b
    Examples:
      scars restore
      scars restore 'proofing cabinet' 2026-09-01.md
    """
    from scars.memory.expiry import in_archive, restoring
    from scars.memory.restore import chosen

    ws = project_workspace()
    archived = in_archive(ws)
    if not what and not everything:
        columns = ("id", "ts", "kind", "title", "source", "archive")
        emit(({name: event.get(name) for name in columns} for event in archived), "archive")
        return
    named = archived if everything else [chosen(archived, typed(each)) for each in what]
    wanted = {event["id"]: event for event in named}
    events = commit(ws, restoring(ws, list(wanted.values())), dry_run)
    left = {event["id"] for event in in_archive(ws)}
    for event in (event for event in events if event["ref"] not in left):
        say(f"restored to {event['source']}: {wanted[event['ref']]['title']}")
