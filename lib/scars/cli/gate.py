"""`scars gate`."""

from __future__ import annotations

import random
from functools import lru_cache
from typing import TYPE_CHECKING

import click

from scars.base.clock import timestamp
from scars.base.ids import DEFAULT_SESSION
from scars.cli._matches import read_matched
from scars.cli._options import current_workspace
from scars.cli._pipes import emit
from scars.remind.gate import Gate
from scars.remind.session import open_session
from scars.remind.shown import shown
from scars.workspace.cache import healed

if TYPE_CHECKING:
    from scars.base.records import Action
    from scars.remind.session import Session


@click.command()
@click.option("--session", metavar="ID", help="The session of actions that name none.")
@click.option("--seed", type=int, help="Makes the sampling repeatable.")
def command(session: str | None, seed: int | None) -> None:
    """Keep what a session is told: drop what it has seen or has no budget for, then order and trim as `rank` does.

    Budgets never drop a pause. What passes counts as seen for the rest of the stream, and for good once `shown` is
    appended.

    \b
    Example:
      scars scan --session s1 'plan the rollback' | scars gate | scars shown | scars append
    """
    ws = current_workspace()
    uniform = random.Random(seed).random

    @lru_cache(10_000)
    def session_of(name: str, agent: str) -> Session:
        return healed(ws, lambda: open_session(ws, name, agent))

    def gated(action: Action) -> Action:
        seen = session_of(action.get("session") or DEFAULT_SESSION, action.get("agent", ""))
        if not (action.get("matches") or action.get("hits") or action.get("hints") or seen.unanswered()):
            return action
        seen.now = ws.now()
        admitted = Gate(seen, ws.settings).admit(action, uniform)
        for event in shown(admitted):
            seen.add(event | {"ts": timestamp(seen.now)})
        return admitted

    emit(map(gated, read_matched(session=session)), "matches")
