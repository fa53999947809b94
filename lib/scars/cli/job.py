"""`scars job`."""

from __future__ import annotations

import os
import subprocess
import sys
import time

import click

from scars.cli._options import project_workspace
from scars.log.append import append
from scars.stats.overview import write_health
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
    ws, name = project_workspace(), os.path.basename(script).removeprefix("scars-")
    environment = os.environ | {"SCARS_ROOT": ws.root, "SCARS_JOB": name}
    environment["PATH"] = os.pathsep.join([os.path.dirname(os.path.abspath(sys.argv[0])), *os.get_exec_path()])
    if ws.config:
        environment["SCARS_CONFIG"] = os.path.abspath(ws.config)
    with Lock(ws, "job"):
        started = time.time()  # the real clock, since `transcript --new` compares it with files' times
        status = subprocess.call(["bash", "-o", "pipefail", script], env=environment, stdin=subprocess.DEVNULL)
        append(ws, [{"type": "job.ran", "job": name, "ok": status == 0, "started": started}])
        with Lock(ws, "apply"):
            write_health(ws)
    sys.exit(1 if status else 0)
