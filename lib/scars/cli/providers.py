"""`scars providers`: the hosts in order, and the one chosen."""

from __future__ import annotations

import click

from scars.cli._options import any_workspace
from scars.cli._pipes import emit
from scars.hosts.presence import providers


@click.command()
def command() -> None:
    """List the providers in the order of the setting `providers.order`, and say which are found on this machine.

    The first one found is chosen: `install-snippet` uses it when you name none.

    \b
    Example:
      scars providers | jq -r 'select(.available).provider'
    """
    emit(map(dict, providers(any_workspace().settings["providers"]["order"])), "providers")
