"""What all events have in common: their envelope, and whether they may be shared."""

from __future__ import annotations

from scars.base import cast
from scars.base.ids import new_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Unpack

    from scars.base.records import Event, Record

FORMAT_VERSION = 1
# An event goes to the shareable file only if its type and all of its fields are known to hold no captured text.
SHAREABLE_TYPES = {
    f"lesson.{name}" for name in ("shown", "outcome", "baseline", "marked", "promoted", "demoted", "repeated")
}
ENVELOPE = {"v", "id", "ts", "type"}
TEXT_FREE_FIELDS = {
    *ENVELOPE,
    *("lesson", "session", "agent", "ref", "key", "host", "on", "pause", "fix", "chars", "then", "round", "part"),
    *("success", "result", "missed", "early", "status", "by", "level", "step", "into"),
    *("trigger_count", "successes", "failures", "overridden", "first_seen", "last_seen"),
}


def is_shareable(event: Event) -> bool:
    return event["type"] in SHAREABLE_TYPES and event.keys() <= TEXT_FREE_FIELDS


def stamped(event: Event, now: str) -> Event:
    """The event with its envelope first and filled in."""
    return {"v": FORMAT_VERSION, "id": "" if "id" in event else new_id(), "ts": now, **event}


def sortable(ts: str) -> str:
    """A stored time without its Z, which would sort `09:30:00Z` after `09:30:00.5Z`."""
    return ts[:-1]


def has_envelope(record: Event | Record) -> bool:
    return type(record.get("ts")) is type(record.get("id")) is type(record.get("type")) is str


def is_readable(event: Event | Record) -> bool:
    """False for an event from a newer version, whose fields may mean something else."""
    version = event.get("v", 1)
    return type(version) is int and version <= FORMAT_VERSION


def present(**fields: Unpack[Event]) -> Event:
    """An event of the fields that have a value. Pass "" for a text that is missing."""
    kept = {name: value for name, value in fields.items() if value is not None and value != ""}
    return cast("Event", kept)
