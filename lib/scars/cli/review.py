"""`scars review`."""

from __future__ import annotations

import sys

import click

from scars.cli._options import current_workspace
from scars.cli._pipes import emit
from scars.cli._progress import warm_up
from scars.cli._semantic import chosen_meaning, semantic_option
from scars.stats.review import to_review

REASONS = ("contradiction", "failing", "missed", "duplicate", "draft")


@click.command()
@click.option(
    "--reason", "reasons", multiple=True, type=click.Choice(REASONS), help="Only these; repeat it for several."
)
@click.option("--list", "--dry-run", "listing", is_flag=True, help="List them, and ask nothing.")
@semantic_option
def command(reasons: tuple[str, ...], listing: bool, semantic: bool | None) -> None:
    """Go through contradictions, failing lessons, triggers that missed a repeat, near-duplicates and drafts.

    At a terminal it asks about each: accept, reject, edit (in $VISUAL or $EDITOR), supersede or skip. In a pipe it
    prints a record for each, with the `scars mark` line that settles it. Only what you skip comes back.

    \b
    Examples:
      scars review
      scars review --reason draft | jq -r '.lesson + " " + .title'
    """
    ws = warm_up(current_workspace())
    meaning = chosen_meaning(ws, semantic) if "duplicate" in (reasons or REASONS) else None
    items = [item for item in to_review(ws, meaning) if item["reason"] in (reasons or REASONS)]
    if listing or not items or not (sys.stdin.isatty() and sys.stdout.isatty()):
        emit(items, "review")
        return
    from scars.cli._reviewing import go_through

    go_through(ws, items)
