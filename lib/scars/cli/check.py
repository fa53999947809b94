"""`scars check`."""

from __future__ import annotations

import click

from scars.cli._as_hook import given_options, reply_text
from scars.cli._pipes import typed


@click.command()
@click.argument("prompt", nargs=-1, required=True)
def command(prompt: tuple[str, ...]) -> None:
    """Print what the hook would add to a prompt, and count it against the session.

    \b
    Example:
      scars check --session-id s1 'plan the rollback'
    """
    text = reply_text("UserPromptSubmit", {"prompt": typed(" ".join(prompt))}, given_options())
    if text:
        click.echo(text)
