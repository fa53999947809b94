"""`scars record-search`."""

from __future__ import annotations

import click

from scars.commands._as_hook import hook_call
from scars.commands._options import common
from scars.hook import read_payload
from scars.loop.remind import record


@click.command()
def command() -> None:
    """Count one search by the agent, for the `remember` mode. The session may come from a payload on standard input.

    \b
    Example:
      scars record-search --session-id s1
    """
    ws, call = hook_call("SessionStart", {} if common("session_id") else read_payload())
    record(ws, [{"type": "session.searched", "session": call["session"]}])
