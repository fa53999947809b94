"""`scars append`."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

import click

from scars.base.clock import timestamp
from scars.cli._options import current_workspace
from scars.cli._pipes import read_batches
from scars.log.append import prepare
from scars.log.writer import Writer
from scars.workspace.git import is_unattended

if TYPE_CHECKING:
    from scars.base.records import Event, Record


@click.command()
def command() -> None:
    """Validate and redact events, and add to the log those that it lacks. Status 0 means that they are on disk.

    \b
    Example:
      scars detect 'No, this repo uses uv, not pip' | scars append
    """
    ws = current_workspace()
    now, all_new = None, True

    def prepared(record: Record) -> Event:
        nonlocal now, all_new
        now, all_new = now or timestamp(ws.now()), all_new and "id" not in record
        return prepare(cast("Event", record), now)  # which validates it

    with Writer(ws) as writer:
        for batch in read_batches(prepared):
            if ws.repository and is_unattended(ws):
                from scars.apply.tracked import DECIDED_BY_JOBS, allowed

                batch = allowed(ws, batch, DECIDED_BY_JOBS)
            writer.add(batch, all_new=all_new)
            now, all_new = None, True
