"""memory.forgotten events, and what they do to every other event."""

from __future__ import annotations

from collections.abc import Iterable

from scars.base import cast
from scars.base.events import TEXT_FREE_FIELDS
from scars.base.ids import derive_id
from scars.privacy.erasure import erase_captured

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scars.base.records import Event, Phrase

TYPE = "memory.forgotten"
# Names of things, which hold no prose and must go on naming them.
STRUCTURE = TEXT_FREE_FIELDS | {"kind", "origin", "day", "time", "week", "job", "file", "source", "sources", "archive"}


def tombstone(kind: str, fields: Event) -> Event:
    return {"id": derive_id(TYPE, kind, fields), "type": TYPE, "kind": kind, **fields}


def session_hash(session: object) -> str:
    return derive_id(TYPE, session)


class Forgotten:
    def __init__(self, tombstones: Iterable[Event]) -> None:
        self.phrases: list[Phrase] = []
        self.ids: set[str] = set()
        self.sessions: set[str] = set()
        for event in tombstones:
            self.phrases += event.get("phrases", [])
            self.ids.update(event.get("ids", []))
            self.sessions.update(event.get("sessions", []))

    def what_remains(self, event: Event) -> Event | None:
        """None for an event that is forgotten as a whole."""
        if event["type"] == TYPE:
            return event
        if event["id"] in self.ids or (self.sessions and session_hash(event.get("session")) in self.sessions):
            return None
        if not self.phrases:
            return event
        left = {name: value if name in STRUCTURE else self.erased(value) for name, value in event.items()}
        return cast("Event", left)  # each value has kept its type

    def erased(self, value: Any) -> Any:
        if isinstance(value, str):
            return erase_captured(value, self.phrases)
        if isinstance(value, list):
            return list(map(self.erased, value))
        if isinstance(value, dict):
            return {self.erased(name): self.erased(inner) for name, inner in value.items()}
        return value
