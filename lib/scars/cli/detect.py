"""`scars detect`."""

from __future__ import annotations

from typing import Any

import click

from scars.cli._options import any_workspace
from scars.cli._pipes import action_options, emit, read_actions
from scars.learn.triggers import triggers


@click.command()
@action_options
def command(**given: Any) -> None:
    """Find the sure corrections, feature requests, failed commands and fixes among actions.

    \b
    Example:
      scars detect 'No, this repo uses uv, not pip'
    """
    emit(triggers(any_workspace(), read_actions(**given)))
