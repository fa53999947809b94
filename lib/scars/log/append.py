"""Events from outside, or with captured text: validate and redact them, then hand them to the writer."""

from __future__ import annotations

from functools import lru_cache

from scars.base import ScarsError, cast
from scars.base.clock import epoch, timestamp
from scars.base.events import ENVELOPE, FORMAT_VERSION, TEXT_FREE_FIELDS, stamped
from scars.log.flaws import flaw, holds_nul
from scars.log.schemas import is_ours, validate
from scars.log.writer import Writer
from scars.privacy.captured import redact_captured
from scars.privacy.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from scars.base.records import Event, Record
    from scars.workspace.workspace import Workspace

MAX_DEPTH = 32
# Their text was stored unasked, so it gets the stricter redaction, except where it names something.
OVERHEARD = ("trigger.detected", "capture.filed", "journal.written")
NAMING_FIELDS = ("file", "refs", "kind", "day", "time", "cwd", "target", "pattern_key", "signature", "follows")


def prepare(event: Event, now: str) -> Event:
    """The event as it will be stored, or ScarsError."""
    event = stamped(event, now)
    if type(event["v"]) is int and event["v"] > FORMAT_VERSION:
        raise ScarsError(f"this event has format version {event['v']}; upgrade scars to append it")
    if isinstance(event["ts"], str):
        event["ts"] = _canonical(event["ts"])
    validate(event)
    if holds_nul(event) or not "1" < event["ts"] < "9999":
        raise ScarsError(flaw(event))
    if event["type"] == "memory.forgotten":  # its hashes would be taken for secrets
        return event
    # In a type of the user's own, `key` or `status` may hold anything.
    text_free = TEXT_FREE_FIELDS if is_ours(event["type"]) else ENVELOPE
    fields = cast("Record", event)  # a type of the user's own has fields that we do not know
    for name in event.keys() - text_free:
        is_overheard = event["type"] in OVERHEARD and name not in NAMING_FIELDS
        fields[name] = _redacted(name, fields[name], redact_captured if is_overheard else redact, 0)
    return event


@lru_cache(1024)
def _canonical(ts: str) -> str:
    return timestamp(epoch(ts))


def _redacted(name: str, value: Any, hide: Callable[[str], str], depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise ScarsError(f"nested deeper than the limit of {MAX_DEPTH} levels")
    if isinstance(value, str):
        # Seen as an assignment, since a field's name may be the only sign that it holds a secret.
        label = f"{name}="
        labelled = redact(label + value) if "\n" not in value and len(value) < 200 else ""
        return hide(labelled[len(label) :] if labelled.startswith(label) else value)
    if isinstance(value, list):
        return [_redacted(name, item, hide, depth + 1) for item in value]
    if isinstance(value, dict):
        return {redact(key): _redacted(key, item, hide, depth + 1) for key, item in value.items()}
    return value


def append(ws: Workspace, events: Iterable[Event]) -> list[Event]:
    """Append durably, and return the events that were new, as stored."""
    now = timestamp(ws.now())
    given = list(events)
    with Writer(ws) as writer:
        return writer.add([prepare(event, now) for event in given], all_new=not any("id" in e for e in given))
