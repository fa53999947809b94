"""`scars session-start`."""

from __future__ import annotations

import click

from scars.cli._as_hook import given_options, reply_text


@click.command()
def command() -> None:
    """Say, once a session, what the memory holds and how to search it.

    \b
    Example:
      scars session-start --session-id s1
    """
    if text := reply_text("SessionStart", {}, given_options()):
        click.echo(text)
