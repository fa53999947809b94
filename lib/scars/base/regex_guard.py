"""Running a lesson's regex, which anyone may have written, within a time limit."""

from __future__ import annotations

import re
import sys

SECONDS = 0.05

_IN_A_CHILD = "import json, re, sys; sys.exit(not re.search(*json.load(sys.stdin), re.IGNORECASE))"


def search(pattern: str, text: str) -> bool:
    """False for a pattern that is no regex; TimeoutError for one that is too slow on this text."""
    import signal

    try:
        compiled = re.compile(pattern, re.IGNORECASE)
    except (re.error, RecursionError, OverflowError):
        return False
    try:  # processor time, so that a busy machine changes no answer and SIGALRM stays the caller's
        previous = signal.signal(signal.SIGVTALRM, _give_up)
    except ValueError:  # only the main thread gets signals
        return _search_in_a_child(pattern, text)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        return bool(compiled.search(text))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _give_up(*_: object) -> None:
    raise TimeoutError


def _search_in_a_child(pattern: str, text: str) -> bool:
    import json
    import subprocess

    command = [sys.executable, "-I", "-S", "-c", _IN_A_CHILD]
    try:
        return not subprocess.run(command, input=json.dumps([pattern, text]), text=True, timeout=1).returncode
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
