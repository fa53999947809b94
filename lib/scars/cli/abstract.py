"""`scars abstract`."""

from __future__ import annotations

import click

from scars.cli._options import project_workspace
from scars.cli._pipes import read_events, write
from scars.index.index import open_index
from scars.log.tally import COUNTS, stats
from scars.stats.status import abstract_text
from scars.workspace.cache import healed


@click.command()
def command() -> None:
    """Fold events into the L0 index: trigger rules, stats and contents. `apply` keeps it in memory/.abstract.

    \b
    Example:
      scars log | scars abstract
    """
    ws = project_workspace()
    counts = {record["lesson"]: [record[name] for name in COUNTS] for record in stats(read_events())}
    write(f"{healed(ws, lambda: abstract_text(ws, open_index(ws), counts))}\n".encode())
