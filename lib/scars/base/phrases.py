"""Numbers and times as people say them."""

from __future__ import annotations

from scars.base.clock import DAY, epoch


def counted(number: int, noun: str, plural: str = "") -> str:
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def seconds_since(ts: str, now: float) -> float:
    return now - epoch(ts)


def ago(ts: str, now: float) -> str:
    seconds = seconds_since(ts, now)
    for noun, length, least in (("day", DAY, 2), ("hour", 3600, 1), ("minute", 60, 1)):
        if seconds >= least * length:
            return f"{counted(int(seconds // length), noun)} ago"
    return "just now"
