"""`scars scan`."""

from __future__ import annotations

from typing import Any

import click

from scars.cli._options import current_workspace
from scars.cli._pipes import action_options, emit, read_actions
from scars.cli._progress import warm_up
from scars.cli._semantic import chosen_meaning, semantic_option
from scars.remind.scan import scanner


@click.command()
@action_options
@semantic_option
def command(semantic: bool | None, **given: Any) -> None:
    """Add to each action the lessons that match it, as `matches`.

    \b
    Example:
      scars scan --action exec 'git push -f' | scars rank | scars checklist
    """
    ws = warm_up(current_workspace())
    scan = scanner(ws, meaning=chosen_meaning(ws, semantic))
    emit(map(scan, read_actions(**given)), "matches")
