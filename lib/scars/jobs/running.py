"""One run of a job's script, with its result in the log."""

from __future__ import annotations

import os
import signal
import subprocess
import time
from contextlib import suppress

from scars.hosts.launch import script_path
from scars.log.append import append
from scars.stats.overview import write_health
from scars.workspace.locks import Lock
from scars.workspace.workspace import Workspace


def run_job(ws: Workspace, script: str, seconds: float | None = None) -> bool:
    """Whether it succeeded. The caller holds the job lock. With `seconds` it runs silently, and no longer."""
    name = os.path.basename(script).removeprefix("scars-")
    environment = os.environ | {"SCARS_ROOT": ws.root, "SCARS_JOB": name}
    environment["PATH"] = os.pathsep.join([os.path.dirname(script_path("scars")), *os.get_exec_path()])
    if ws.config:
        environment["SCARS_CONFIG"] = os.path.abspath(ws.config)
    command = ["bash", "-o", "pipefail", script]
    started = time.time()  # the real clock, since `transcript --new` compares it with files' times
    status: int | None
    if seconds is None:
        status = subprocess.call(command, env=environment, stdin=subprocess.DEVNULL)
    else:
        status = _call_for(seconds, command, environment)
    append(ws, [{"type": "job.ran", "job": name, "ok": status == 0, "started": started}])
    with Lock(ws, "apply"):
        write_health(ws)
    return status == 0


def _call_for(seconds: float, command: list[str], environment: dict[str, str]) -> int | None:
    """The whole pipeline ends with this call, however that ends. Every job is safe to kill."""
    nothing = subprocess.DEVNULL
    job = subprocess.Popen(command, env=environment, stdin=nothing, stdout=nothing, stderr=nothing, process_group=0)
    try:
        return job.wait(seconds)
    except subprocess.TimeoutExpired:
        return None
    finally:
        with suppress(ProcessLookupError):
            os.killpg(job.pid, signal.SIGKILL)
        job.wait()
