"""Real processes under a cap on memory and on processor time."""

import json
import resource
import subprocess

MB = 1 << 20


def capped(place, line, stdin=b"", seconds=20):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (512 * MB, 512 * MB))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    stdin = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode() + b"\n"
    command = ["bash", "-o", "pipefail", "-c", line]
    done = subprocess.run(command, input=stdin, cwd=place.root, capture_output=True, preexec_fn=cap)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode in (0, 1), done.stderr
    assert "Traceback" not in done.stderr and "MemoryError" not in done.stderr, done.stderr
    return done
