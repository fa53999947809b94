"""The real commands in a forked child: no start-up time, and a place to stand for a crash at a chosen step."""

import importlib
import itertools
import json
import os
import pkgutil
import signal
import sys
import tempfile
import time
import traceback
from functools import cache
from subprocess import CompletedProcess

import scars

PRELOADED = tuple(
    f"scars.{name}" for name in ("cli", "apply", "forget", "doctor", "learn", "memory", "remind", "stats")
)
CHANGING_CALLS = ("write", "fsync", "replace", "rename", "unlink", "utime")


@cache
def _load_everything():
    for module in pkgutil.walk_packages(scars.__path__, "scars."):
        if module.name.startswith(PRELOADED):
            importlib.import_module(module.name)
    for name in ("scars.hook", "scars.index.indexing", "fastjsonschema"):
        importlib.import_module(name)


def die_at(step):
    """For `prepare`: kill -9 just before the process changes a file for the nth time. A write is torn in half."""
    steps = itertools.count()

    def guarded(name, real):
        def call(*arguments, **options):
            if next(steps) == step:
                if name == "write":
                    real(arguments[0], arguments[1][: len(arguments[1]) // 2])
                os.kill(os.getpid(), signal.SIGKILL)
            return real(*arguments, **options)

        return call

    def prepare():
        for name in CHANGING_CALLS:
            setattr(os, name, guarded(name, getattr(os, name)))

    return prepare


def _child(root, argv, streams, prepare):
    status = 70
    try:
        os.chdir(root)
        time.tzset()
        for number, stream in enumerate(streams):
            os.dup2(stream.fileno(), number)
        sys.stdin, sys.stdout, sys.stderr = (os.fdopen(n, "w" if n else "r", closefd=False) for n in range(3))
        sys.argv = [os.path.join(os.path.dirname(sys.executable), argv[0]), *argv[1:]]
        prepare()
        sys.modules["scars.hook" if argv[0] == "scars-hook" else "scars.cli"].main()
    except SystemExit as end:
        status = int(end.code or 0)
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status)


def run(root, argv, stdin="", prepare=lambda: None):
    _load_everything()
    if isinstance(stdin, list):
        stdin = "".join(json.dumps(record) + "\n" for record in stdin)
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin if isinstance(stdin, bytes) else stdin.encode())
        given.seek(0)
        if not (child := os.fork()):
            _child(root, [str(word) for word in argv], (given, out, err), prepare)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        texts = (os.pread(f.fileno(), 1 << 28, 0).decode("utf-8", "replace") for f in (out, err))
        return CompletedProcess(argv, status, *texts)
