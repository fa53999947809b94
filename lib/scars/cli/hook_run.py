"""`scars hook-run`. The program itself gets to `_as_hook` before click is loaded; this gives help and completion."""

from __future__ import annotations

import click

from scars.cli._as_hook import EVENTS, FORMATS, given_options, hook_run


@click.command()
@click.argument("event", type=click.Choice(EVENTS))
@click.option("--format", "form", type=click.Choice(FORMATS), default="json", help="Default: json.")
def command(event: str, form: str) -> None:
    """Answer the hook payload on standard input. `scars-hook` does the same for every event, and can pause a call.

    A wrong hook line or settings file ends it with status 1, never 2, for which a host would discard the prompt.

    \b
    Example:
      echo '{"prompt": "plan the rollback"}' | scars hook-run UserPromptSubmit
    """
    if reply := hook_run(event, form, given_options()):
        click.echo(reply)
