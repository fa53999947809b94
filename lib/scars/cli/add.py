"""`scars add`."""

from __future__ import annotations

from typing import Any

import click

from scars.base.actions import KINDS
from scars.cli._options import common, dry_run_option, project_workspace
from scars.cli._pipes import commit, say, typed
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.learn import teach
from scars.stats.abstract import PRIORITIES
from scars.workspace.workspace import personal_workspace


@click.command()
@click.option("--title", required=True, help="The rule, in one line.")
@click.option("--keyword", "keywords", multiple=True, help="A command, file name or phrase that should fire it.")
@click.option("--check", "checklist", multiple=True, help="One item of the checklist.")
@click.option("--action", "action_type", type=click.Choice(KINDS, case_sensitive=False), help="Where it applies.")
@click.option("--target", "paths", multiple=True, metavar="GLOB", help="The files that it is about.")
@click.option("--command", "commands", multiple=True, metavar="PATTERN", help="An exact command pattern.")
@click.option(
    "--priority",
    type=click.Choice(PRIORITIES, case_sensitive=False),
    default="medium",
    help="With high or critical, a sure match pauses the call. Default: medium.",
)
@click.option("--context", help="When it applies, in a sentence.")
@click.option("--area", help="Its subject, in a word.")
@click.option("--body", default="", help="The story: mistake, cause and right way.")
@click.option("--pattern-key", metavar="KEY", help="Names the mistake. With a known key, that lesson is strengthened.")
@click.option("--supersedes", multiple=True, metavar="ID", help="A lesson that this one replaces.")
@click.option("--personal", is_flag=True, help="Keep it in your own folder; it then applies in every project.")
@dry_run_option
def command(body: str, personal: bool, dry_run: bool, **given: Any) -> None:
    """Write a lesson, and print its id. Options that name one item can be repeated.

    \b
    Example:
      scars add --title 'Check the schema first' --keyword openclaw.json \\
        --action write --priority high --check 'validate the types'
    """
    ws = personal_workspace(common("config")) if personal else project_workspace()
    fields = {
        name: list(map(typed, v)) if isinstance(v, tuple) else v and typed(v) for name, v in sorted(given.items())
    }
    replaced = [one_lesson(open_index(ws), name) for name in fields["supersedes"]]
    events = teach.new_lesson(ws, fields | {"supersedes": [old["id"] for old in replaced]}, typed(body))
    name = events[0]["lesson"]
    commit(ws, events + [teach.verdict(ws, old, "superseded", name) for old in replaced], dry_run)
    if events[0]["type"] == "lesson.repeated":
        say(f"{name} is this lesson already, so no second was written; edit its file to change it")
    if not dry_run:
        click.echo(name)
