"""`scars record-search`."""

from __future__ import annotations

import click

from scars.cli._as_hook import given_options, record_search


@click.command()
def command() -> None:
    """Count one search by the agent, for the `remember` mode. The session may come from a payload on standard input.

    \b
    Example:
      scars record-search --session-id s1
    """
    record_search(given_options())
