"""`scars gate`."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import click

from scars.base.clock import timestamp
from scars.base.ids import DEFAULT_SESSION
from scars.cli._matches import read_matched
from scars.cli._options import current_workspace
from scars.cli._pipes import emit
from scars.log.history import open_history
from scars.remind.checklist import shown
from scars.remind.gate import gate
from scars.remind.session import Session
from scars.workspace.cache import healed

if TYPE_CHECKING:
    from scars.base.records import Action


@click.command()
@click.option("--session", metavar="ID", help="The session of actions that name none.")
def command(session: str | None) -> None:
    """Drop the matches and hits that a session has seen, or has no budget for. Budgets never drop a pause.

    What passes counts as seen for the rest of the stream, and for good once `shown` is appended.

    \b
    Example:
      scars scan --session s1 'plan the rollback' | scars gate | scars shown | scars append
    """
    ws = current_workspace()

    @lru_cache(10_000)
    def state(name: str, agent: str) -> Session:
        return Session(healed(ws, lambda: open_history(ws).session(name)), agent, ws.now())

    def gated(action: Action) -> Action:
        if not (action.get("matches") or action.get("hits") or action.get("hints")):
            return action
        seen = state(action.get("session") or DEFAULT_SESSION, action.get("agent", ""))
        seen.now = ws.now()
        action = gate(action, seen, ws.settings)
        for event in shown(action):
            seen.add(event | {"ts": timestamp(seen.now)})
        return action

    emit(map(gated, read_matched(session=session)), "matches")
