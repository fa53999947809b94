"""`scars compact`."""

from __future__ import annotations

import click

from scars.cli._options import project_workspace
from scars.cli._pipes import emit, say


@click.command()
def command() -> None:
    """Print a digest event for each past week whose daily logs have none.

    A digest keeps decisions, corrections and open tasks, with links to the logs, in at most a fifth of their size.

    \b
    Examples:
      scars compact | jq -r .markdown
      scars compact | scars append && scars apply
    """
    from scars.memory.compaction import due_digests

    emit(due_digests(project_workspace(), say), "digests")
