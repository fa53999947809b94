"""`scars setup`."""

from __future__ import annotations

import os
import shlex
import sys

import click

from scars import hosts
from scars.base import ScarsError
from scars.cli._first_day import start_project
from scars.cli._options import any_workspace, common, hook_options
from scars.cli._pipes import complain
from scars.hosts.presence import present_hosts
from scars.setup.plan import Plan, plan_for
from scars.setup.project import project_root
from scars.setup.writing import register, unregister


@click.command()
@click.option(
    "--provider",
    "chosen",
    multiple=True,
    type=click.Choice(hosts.AGENTS, case_sensitive=False),
    help="Only this host, even if it has not run yet. Default: all that are found.",
)
@click.option("--remove", is_flag=True, help="Take the hook and the skill out again. Lessons stay.")
@click.option("--yes", "-y", is_flag=True, help="Ask nothing.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
def command(chosen: tuple[str, ...], remove: bool, yes: bool, dry_run: bool) -> None:
    """Register the hook and the skill with your agents, and learn from this project's past sessions.

    It shows what it will change, and asks. Everything else in the hosts' settings stays. Run it again in each new
    project, and after an upgrade.

    \b
    Examples:
      scars setup
      scars setup --remove
    """
    ws = any_workspace()
    names = chosen or (hosts.AGENTS if remove else present_hosts())
    plans = [plan_for(name, hook_options(ws), ws.settings, remove) for name in names]
    is_named = common("root") or os.environ.get("SCARS_ROOT")
    root = ws.root if is_named else project_root()
    if remove:
        root = None
    for plan in plans:
        _show(plan, remove)
    if not names:
        click.echo("No agent was found. Start yours once, or name it with --provider.")
    if not remove:
        click.echo(f"This project\n  learn from {_short(root)}" if root else "Run `scars setup` in a project too.")
    if not root and not any(plan.changes for plan in plans):
        click.echo("Nothing to change.")
        return
    if dry_run or not (yes or _agrees()):
        return
    done = [plan for plan in plans if _carry_out(plan, remove)]
    if root:
        start_project(root, yes)
    _say_what_is_left(done, remove)


def _say_what_is_left(done: list[Plan], remove: bool) -> None:
    for plan in done:
        if plan.remaining:
            click.echo(f"\nLeft for you: {plan.remaining}.")
    if remove:
        click.echo("Removed. Your lessons and logs stay; so do any cron lines, git hooks and plugins that you added.")


def _short(path: str) -> str:
    home = os.path.expanduser("~/")
    return "~/" + path.removeprefix(home) if path.startswith(home) else path


def _show(plan: Plan, remove: bool) -> None:
    title = hosts.about(plan.host).TITLE
    if plan.problem:
        complain(f"{title} is left as it is: {plan.problem}")
    elif plan.changes:
        click.echo(title)
        for change in plan.changes:
            click.echo(f"  {change.verb} {_short(change.part.path)}")
        for words in plan.commands:
            click.echo(f"  run {shlex.join(words)}")
    elif not remove:
        click.echo(f"{title}\n  up to date")


def _agrees() -> bool:
    if not sys.stdin.isatty():
        raise ScarsError("nothing was changed, since there is no terminal to ask at; add --yes")
    return click.confirm("Go ahead?", default=True)


def _carry_out(plan: Plan, remove: bool) -> bool:
    """One host's trouble does not hold up the others."""
    try:
        if remove:
            unregister(plan)
        else:
            register(plan)
    except (ScarsError, OSError) as problem:
        complain(f"{hosts.about(plan.host).TITLE}: {problem}")
        return False
    return True
