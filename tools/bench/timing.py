"""Timing whole processes, turn about, so that a busy moment slows every contender alike."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

BIN = Path(sys.executable).parent


@dataclass
class Run:
    """`stdin` is a file, or a function from the round's number to bytes. `before` is not timed."""

    argv: list
    project: Path
    stdin: Path | Callable[[int], bytes] | None = None
    before: Callable[[int], object] | None = None
    statuses: tuple[int, ...] = (0,)


@dataclass
class Figure:
    seconds: float
    megabytes: float


def once(run, number=0, stdout=os.devnull):
    """Wall time, CPU time and peak memory. The folder above the project is the HOME."""
    if run.before:
        run.before(number)
    home, stdin = run.project.parent, run.stdin or Path(os.devnull)
    if callable(stdin):
        stdin = home / "stdin"
        stdin.write_bytes(run.stdin(number))
    environment = {"HOME": str(home), "PATH": f"{BIN}:{os.environ['PATH']}", "LANG": "C.UTF-8"}
    argv = [str(word).replace("{n}", str(number)) for word in run.argv]
    order = [argv, run.project, environment, [stdin, stdout, home / "stderr"]]
    print(json.dumps(order, default=str), file=_stopwatch().stdin, flush=True)
    status, *figures = json.loads(_stopwatch().stdout.readline())
    said = (home / "stderr").read_text("utf-8")[:2000]
    # The hook exits 0 whatever happens, and a failure must not pass for speed.
    if status not in run.statuses or "scars-hook:" in said:
        sys.exit(f"{' '.join(argv)} failed with status {status}:\n{said}")
    return figures


@cache
def _stopwatch():
    argv = [sys.executable, "-S", Path(__file__).with_name("stopwatch.py")]
    return subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Timer:
    def __init__(self, cpu):
        self.cpu = cpu
        self.number = 0

    def race(self, *runs, rounds=21, seconds=6.0):
        """Each one's median over `rounds` rounds, or over as many as begin within `seconds`."""
        samples, give_up = [], time.monotonic() + seconds
        while len(samples) < rounds and (not samples or time.monotonic() < give_up):
            self.number += 1
            samples.append([once(run, self.number) for run in runs])
        return [
            Figure(statistics.median(sample[self.cpu] for sample in own), max(sample[2] for sample in own))
            for own in zip(*samples, strict=True)
        ]


def duration(seconds):
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
