"""`scars recall`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from scars.cli._options import current_workspace
from scars.cli._pipes import action_options, emit, read_actions
from scars.cli._progress import warm_up
from scars.cli._semantic import chosen_meaning, semantic_option
from scars.remind.recall import recall
from scars.workspace.cache import healed

if TYPE_CHECKING:
    from scars.base.records import Action


@click.command()
@action_options
@semantic_option
def command(semantic: bool | None, **given: Any) -> None:
    """Add to each prompt what the hook adds beside lessons: the passages that mode.active asks for, and our hints.

    \b
    Example:
      scars scan --session s1 'plan the rollback' | scars recall | scars gate | scars checklist
    """
    ws = warm_up(current_workspace())
    meaning = chosen_meaning(ws, semantic)

    def with_recall(action: Action) -> Action:
        if action["action"] != "prompt" or action.get("automated"):
            return action
        return healed(ws, lambda: recall(ws, action, meaning))

    emit(map(with_recall, read_actions(**given)), "hits")
