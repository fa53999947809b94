"""Runs each command that it is sent, and answers with its status, wall time, CPU time and peak memory.

It is a process of its own because Linux counts a parent's peak memory towards its child's.
"""

import json
import os
import sys
import time

WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
RSS_UNIT = 1 if sys.platform == "darwin" else 1024

for line in sys.stdin:
    argv, folder, environment, streams = json.loads(line)
    os.chdir(folder)
    os.environ["PATH"] = environment["PATH"]
    opened = [os.open(path, WRITE if number else os.O_RDONLY, 0o600) for number, path in enumerate(streams)]
    redirections = [(os.POSIX_SPAWN_DUP2, descriptor, number) for number, descriptor in enumerate(opened)]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(argv[0], argv, environment, file_actions=redirections), 0)
    times = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    for descriptor in opened:
        os.close(descriptor)
    print(json.dumps([os.waitstatus_to_exitcode(status), *times, usage.ru_maxrss * RSS_UNIT / 1e6]), flush=True)
