"""`scars clear`."""

from __future__ import annotations

import click

from scars.commands._as_hook import hook_call
from scars.store.append import append


@click.command()
def command() -> None:
    """Reset a session's cap and cooldown, so that it may be advised afresh. A new local day does the same.

    \b
    Example:
      scars clear --session-id s1
    """
    ws, call = hook_call("SessionStart", {})
    append(ws, [{"type": "session.cleared", "session": call["session"]}])
