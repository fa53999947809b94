"""`scars job`."""

from __future__ import annotations

import sys

import click

from scars.cli._options import project_workspace
from scars.jobs.running import run_job
from scars.workspace.locks import Lock


@click.command()
@click.argument("script", type=click.Path(exists=True, dir_okay=False))
def command(script: str) -> None:
    """Run a shell script as a job: after any other job, in the workspace, with its result in the log.

    The four cron jobs start themselves through this. The script finds $SCARS_ROOT and $SCARS_JOB set.

    \b
    Example:
      scars job ./nightly-export
    """
    ws = project_workspace()
    with Lock(ws, "job"):
        succeeded = run_job(ws, script)
    sys.exit(0 if succeeded else 1)
