"""`scars scan`."""

from __future__ import annotations

from typing import Any

import click

from scars.base.records import Action
from scars.cli._options import current_workspace
from scars.cli._pipes import action_options, emit, read_actions
from scars.cli._progress import warm_up
from scars.cli._semantic import chosen_meaning, semantic_option
from scars.index.index import open_index
from scars.index.rule_index import malformed_rules
from scars.remind.scan import scanner
from scars.workspace.workspace import Workspace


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
    emit((_with_malformed_rules(ws, scan(action)) for action in read_actions(**given)), "matches")


def _with_malformed_rules(ws: Workspace, action: Action) -> Action:
    """At the end of a diff, so that `checklist --strict` does not pass for want of a rule."""
    if not action.get("from_diff") or not action.get("finish"):
        return action
    problems = [f"{path}: error: {warning}" for path, warning in malformed_rules(open_index(ws))]
    return action | {"malformed_rules": problems} if problems else action
