"""The `scars` command. Each subcommand is a module here, loaded only when it is called."""

from __future__ import annotations

import atexit
import gc
import os
import sys

# These sit in users' hook lines, where click would cost time and its exit status 2 would discard the prompt.
IN_HOOK_LINES = ("hook-run", "record-search")


def main() -> None:
    gc.set_threshold(200_000)  # neither imports nor records leave cycles, and streams make millions
    status: list[int] = []
    atexit.register(_skip_teardown, status)  # first, so that it runs after every other exit handler
    from scars.base.places import use_utf8_names

    use_utf8_names()
    arguments = sys.argv[1:]
    if any(name in arguments for name in IN_HOOK_LINES) and not {"-h", "--help", "help"} & set(arguments):
        from scars.cli._as_hook import run_if_hook_line

        run_if_hook_line(arguments)
    from scars.cli._group import run

    try:
        run()
    except SystemExit as end:
        status.append(int(end.code or 0))
        raise


def _skip_teardown(status: list[int]) -> None:
    """Taking the interpreter apart would add 10 ms to every command."""
    if status:
        os._exit(status[0])
