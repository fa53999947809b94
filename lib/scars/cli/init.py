"""`scars init`."""

from __future__ import annotations

import os

import click

from scars.cli._options import common
from scars.cli._pipes import commit
from scars.workspace.finding import MARKER, find_root
from scars.workspace.git import is_shared
from scars.workspace.ignoring import UNLESS_TRACKED, tracked_kinds
from scars.workspace.outbox import make_key
from scars.workspace.scaffold import chosen_folder, scaffold
from scars.workspace.workspace import Workspace


@click.command()
@click.option("--shared", is_flag=True, help="Also track the events that hold no captured text, for a team's stats.")
@click.option("--folder", metavar="NAME", help="For a new workspace. Default: memory, unless that holds source code.")
@click.option("--dry-run", is_flag=True, help="Name the folder and change nothing.")
def command(shared: bool, folder: str | None, dry_run: bool) -> None:
    """Make this folder a workspace, and let hooks use it. It never overwrites, so it is safe to repeat.

    \b
    Example:
      scars init --shared
    """
    root = common("root") or os.environ.get("SCARS_ROOT") or "."
    if os.path.isfile(os.path.join(root, MARKER)):  # in a linked worktree, this is the main checkout
        root = find_root(root) or root
    if dry_run:
        ws = Workspace(root)
        chosen_folder(ws, folder)
        click.echo(f"Would set up and trust {ws.root}")
        return
    initialise(root, folder, shared)
    click.echo("\nNext, unless you have done so: `scars setup` registers the hook with your agents.")


def initialise(root: str, folder: str | None = None, shared: bool = False) -> Workspace:
    ws = Workspace(root, common("config") or os.environ.get("SCARS_CONFIG"))
    ws = scaffold(ws, chosen_folder(ws, folder), shared)
    make_key()
    commit(ws, [], dry_run=False)
    click.echo(f"Ready: {ws.root} (lessons go in {ws.folder}/lessons)")
    _tell_what_git_sees(ws)
    return ws


def _tell_what_git_sees(ws: Workspace) -> None:
    theirs = tracked_kinds(ws)
    ignored = ["drafts", "captures", "digests", *(kind for kind in UNLESS_TRACKED if kind not in theirs)]
    tracked = ["lessons", "MEMORY.md", *(f"{kind} (without captured text)" for kind in theirs)]
    if is_shared(ws):
        tracked.append("events that hold no captured text")
    click.echo(f"Kept out of git: the log (in {ws.relative(ws.log_folder)}), {', '.join(ignored)}")
    click.echo(f"Left for git to track: {', '.join(tracked)}")
