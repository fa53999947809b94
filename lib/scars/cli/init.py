"""`scars init`."""

from __future__ import annotations

import os

import click

from scars.apply import merge_driver
from scars.cli._options import common
from scars.cli._pipes import commit
from scars.hosts.homes import present_hosts
from scars.workspace.git import ignore_captures
from scars.workspace.scaffold import scaffold
from scars.workspace.workspace import MARKER, Workspace, find_root


@click.command()
@click.option("--shared", is_flag=True, help="Also track the events that hold no captured text, for a team's stats.")
@click.option("--dry-run", is_flag=True, help="Name the folder and change nothing.")
def command(shared: bool, dry_run: bool) -> None:
    """Make this folder a workspace, and let hooks use it. It never overwrites, so it is safe to repeat.

    \b
    Example:
      scars init --shared
    """
    root = common("root") or os.environ.get("SCARS_ROOT") or "."
    if os.path.isfile(os.path.join(root, MARKER)):  # in a linked worktree, this is the main checkout
        root = find_root(root) or root
    ws = Workspace(root, common("config") or os.environ.get("SCARS_CONFIG"))
    if dry_run:
        click.echo(f"Would set up and trust {ws.root}")
        return
    scaffold(ws)
    ignored, tracked = ignore_captures(ws, shared)
    in_git = merge_driver.register(ws)
    commit(ws, [], dry_run)
    tracked = ["events that hold no captured text" if kind == "events" else kind for kind in tracked]
    click.echo(f"Ready: {ws.root} (lessons go in memory/lessons)")
    click.echo(f"Kept out of git by memory/.gitignore: {', '.join(['the cache', *ignored])}")
    click.echo(f"Left for git to track: {', '.join(['lessons', 'MEMORY.md', *tracked])}")
    if in_git:
        click.echo("Git merges stats lines and marked blocks by itself (set in .git/config and .git/info/attributes)")
    elif shared:
        click.echo("This is no git repository yet; run `scars init` again once it is, so that merges go smoothly")
    click.echo("\nNext, print the set-up for your agent and for the nightly jobs:")
    for provider in [*([x for x in present_hosts() if x not in ("git", "manual")] or ["claude"]), "cron"]:
        click.echo(f"  scars install-snippet --provider {provider}")
