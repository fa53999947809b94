"""`scars scan`."""

from __future__ import annotations

from typing import Any

import click

from scars.commands._options import current_workspace
from scars.commands._pipes import action_options, emit, read_actions
from scars.loop.scan import scanner
from scars.store.cache import self_healing


@click.command()
@action_options
def command(**given: Any) -> None:
    """Add to each action the lessons that match it, as `matches`.

    \b
    Example:
      scars scan --action exec 'git push -f' | scars rank | scars checklist
    """
    ws = current_workspace()
    emit(map(self_healing(ws, lambda: scanner(ws)), read_actions(**given)), "matches")
