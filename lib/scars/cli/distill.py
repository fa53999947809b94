"""`scars distill`."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

import click

from scars.base.clock import epoch, timestamp
from scars.cli._options import project_workspace
from scars.cli._pipes import emit, read_records
from scars.learn.distill import distill
from scars.log.schemas import check_outline

if TYPE_CHECKING:
    from scars.base.records import Event, Record


def _checked(record: Record) -> Event:
    if record.get("type") != "trigger.detected":
        return {}  # `distill` passes over whatever is no trigger
    trigger = {name: value for name, value in record.items() if value is not None}
    check_outline(trigger)
    if "ts" in trigger:
        trigger["ts"] = timestamp(epoch(str(trigger["ts"])))
    return cast("Event", trigger)


@click.command()
def command() -> None:
    """Turn triggers into drafts and raw captures. A mistake that has a lesson already strengthens that one.

    \b
    Example:
      scars log --type trigger.detected | scars distill | scars append && scars apply
    """
    emit(distill(project_workspace(), read_records(_checked)))
