"""Timestamps: seconds since the epoch inside, RFC 3339 in UTC outside."""

from __future__ import annotations

from datetime import UTC, datetime

from scars.base import ScarsError

DAY = 86400
UNITS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}


def timestamp(seconds: float) -> str:
    text = datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")
    return text[:23].removesuffix(".000") + "Z"


def epoch(text: str) -> float:
    """A date or a time without an offset is taken as UTC, so that it means the same on every machine."""
    try:
        moment = datetime.fromisoformat(text.strip().upper().replace("/", "-"))
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC).timestamp()
    except (ValueError, OverflowError):
        raise ScarsError(f"{text[:40]!r} is not a time; write it like 2027-01-02 or 2027-01-02T09:30:00Z") from None


def moment(text: str, now: float) -> float:
    """A time, or an age such as `30d`."""
    amount, unit = text[:-1], text[-1:].lower()
    return max(0.0, now - int(amount) * UNITS[unit]) if amount.isdecimal() and unit in UNITS else epoch(text)


def local_day(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).date().isoformat()
