"""`scars clear`."""

from __future__ import annotations

import sys

import click

from scars.cli._as_hook import given_options, hook_call
from scars.cli._pipes import say
from scars.log.append import append


@click.command()
def command() -> None:
    """Reset a session's cap and cooldown, so that it may be advised afresh. A new local day does the same.

    \b
    Example:
      scars clear --session-id s1
    """
    ws, call = hook_call("SessionStart", {}, given_options())
    ws.settings  # noqa: B018  # a missing settings file is an error here too
    append(ws, [{"type": "session.cleared", "session": call["session"]}])
    if sys.stderr.isatty():
        say(f"the session {call['session']} starts afresh")
