"""`scars hook-run`."""

from __future__ import annotations

import click

from scars.commands._as_hook import told
from scars.hook import read_payload
from scars.hosts.calls import hook_output


@click.command()
@click.argument("event", type=click.Choice(["SessionStart", "UserPromptSubmit"]))
@click.option("--format", "form", type=click.Choice(["json", "plain"]), default="json", help="Default: json.")
def command(event: str, form: str) -> None:
    """Answer the hook payload on standard input. `scars-hook` does the same sooner, and for every event.

    \b
    Example:
      echo '{"prompt": "plan the rollback"}' | scars hook-run UserPromptSubmit --format plain
    """
    if text := told(event, read_payload()):
        click.echo(hook_output(event, text, False) if form == "json" else text)
