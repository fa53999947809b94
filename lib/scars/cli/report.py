"""`scars report`."""

from __future__ import annotations

import os

import click

from scars.cli._options import any_workspace
from scars.cli._pipes import read_events, write


@click.command()
def command() -> None:
    """Fold events into one HTML page, which needs no network and no script.

    It shows repeated mistakes and pauses by week, each lesson's success rate, the path from capture to skill, the
    text injected into each session, and what needs review. In a workspace, titles and statuses come from the lesson
    files.

    \b
    Examples:
      scars log | scars report > report.html
      scars log --since 90d | scars report > quarter.html
    """
    from scars.index.index import open_index
    from scars.index.lookup import lessons_where
    from scars.stats.report.page import report

    if os.isatty(1):
        raise click.UsageError("The report is an HTML page; send it to a file: scars log | scars report > report.html")
    ws = any_workspace()
    lessons = lessons_where(open_index(ws)) if os.path.isdir(ws.memory) else []
    write(report(read_events(), {lesson["id"]: lesson for lesson in lessons}, ws.settings).encode())
