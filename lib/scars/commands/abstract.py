"""`scars abstract`."""

from __future__ import annotations

import click

from scars.commands._options import project_workspace
from scars.commands._pipes import read_records, write
from scars.core.stats import stats
from scars.store.cache import healed
from scars.store.status import abstract_text


@click.command()
def command() -> None:
    """Fold events into the L0 index: trigger rules, stats and contents. `apply` keeps it in memory/.abstract.

    \b
    Example:
      scars log | scars abstract
    """
    ws = project_workspace()
    counts = {record["lesson"]: record for record in stats(read_records())}
    write(f"{healed(ws, lambda: abstract_text(ws, counts))}\n".encode())
