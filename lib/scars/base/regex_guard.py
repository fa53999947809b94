"""Running a lesson's regex, which anyone may have written, within a time limit."""

from __future__ import annotations

import re
import sys

SECONDS = 0.05
SECONDS_A_MEGABYTE = 0.5  # on top, so that a sound pattern gets through all of a long text

_IN_A_CHILD = """import itertools, json, re, sys
pattern, text, flags, most = json.load(sys.stdin)
json.dump([match.span() for match in itertools.islice(re.finditer(pattern, text, flags), most)], sys.stdout)"""


def search(pattern: str, text: str) -> bool:
    """In any letter case."""
    return bool(spans(pattern, text, re.IGNORECASE, most=1))


def spans(pattern: str, text: str, flags: int = re.MULTILINE, most: int | None = None) -> list[tuple[int, int]]:
    """Where it matches. Nowhere for a pattern that is no regex; TimeoutError for one that is too slow on this text."""
    import signal
    from itertools import islice

    try:
        compiled = re.compile(pattern, flags)
    except (re.error, RecursionError, OverflowError):
        return []
    seconds = SECONDS + SECONDS_A_MEGABYTE * len(text) / 2**20
    try:  # processor time, so that a busy machine changes no answer and SIGALRM stays the caller's
        previous = signal.signal(signal.SIGVTALRM, _give_up)
    except ValueError:  # only the main thread gets signals
        return _spans_in_a_child([pattern, text, flags, most], seconds)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return [match.span() for match in islice(compiled.finditer(text), most)]
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _give_up(*_: object) -> None:
    raise TimeoutError


def _spans_in_a_child(arguments: list[object], seconds: float) -> list[tuple[int, int]]:
    import json
    import subprocess

    command = [sys.executable, "-I", "-S", "-c", _IN_A_CHILD]
    try:
        child = subprocess.run(
            command, input=json.dumps(arguments), capture_output=True, text=True, timeout=1 + seconds
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    return [(start, end) for start, end in json.loads(child.stdout or "[]")]
