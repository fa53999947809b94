"""Running the user's search programs: no shell, a deadline, and no process left behind."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import tempfile
from contextlib import ExitStack, suppress

from scars.base import ScarsError
from scars.base.places import expand
from scars.markdown.syntax import one_line
from scars.privacy.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

    from scars.search.sources import Request

MAX_OUTPUT = 16 << 20


def command_line(run: list[str], setting: str) -> list[str]:
    """A setting's list of words; one text is split as a shell would, unless it is the path of a program."""
    try:
        words = shlex.split(run[0]) if len(run) == 1 and not os.path.isfile(expand(run[0])) else run
    except ValueError as error:
        raise ScarsError(f"{setting} cannot be split into words: {error}") from None
    if not words:
        raise ScarsError(f"set {setting} in your own settings to the program and its arguments")
    return [expand(words[0]), *map(os.path.expanduser, words[1:])]


def outputs(request: Request, commands: list[list[str]]) -> list[bytes]:
    """What each command prints. They run side by side, each with the query on its standard input."""
    with ExitStack() as stack:
        running = [_start(stack, request, argv) for argv in commands]
        return [_finish(request, argv[0], *run) for argv, run in zip(commands, running, strict=True)]


def _start(stack: ExitStack, request: Request, argv: list[str]) -> tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]:
    request.seconds_left()
    home = os.path.expanduser("~")
    try:
        # Files, not pipes: a grandchild that keeps one open cannot hold us up.
        query, out, err = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))  # noqa: SIM115
        query.write(f"{' '.join(request.shared_query.text.split())}\n".encode(errors="replace"))
        query.seek(0)
        process = subprocess.Popen(
            argv,
            stdin=query,
            stdout=out,
            stderr=err,
            # Not the project's folder, where a stranger's files could stand in for the program or its settings.
            cwd=home if os.path.isdir(home) else "/",
            env={**os.environ, "SCARS_LIMIT": str(request.limit)},
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise ScarsError(f"{argv[0]} cannot be run: {getattr(error, 'strerror', error)}") from None
    stack.callback(_end, process)
    return process, out, err


def _finish(request: Request, name: str, process: subprocess.Popen[bytes], out: IO[bytes], err: IO[bytes]) -> bytes:
    while True:
        status = process.poll()
        if os.fstat(out.fileno()).st_size + os.fstat(err.fileno()).st_size > MAX_OUTPUT:
            raise ScarsError(f"{name} printed more than the limit of {MAX_OUTPUT >> 20} MB")
        if status is not None:
            break
        with suppress(subprocess.TimeoutExpired):
            process.wait(min(0.01, request.seconds_left()))
    printed, complaint = (os.pread(file.fileno(), MAX_OUTPUT, 0) for file in (out, err))
    if status:
        last = redact(complaint[-100_000:].decode(errors="replace")).strip().rpartition("\n")[2]
        raise ScarsError(f"{os.path.basename(name)} exited with {status}: {one_line(last, 400) or 'no message'}")
    return printed


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
