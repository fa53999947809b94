"""The fold from one session's events to what its agent has been told, and what it may still be told."""

from __future__ import annotations

from scars.base.clock import epoch, local_day

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Event

SHOWN_TYPES = ("lesson.shown", "memory.shown", "hint.shown")
FREE_HINTS = ("digest", "write-lesson")  # they cost no budget


class Session:
    """Advice is forgotten on a new local day and by `clear`; advice and pauses both by compaction."""

    def __init__(self, events: Iterable[Event], agent: str, now: float) -> None:
        self.agent, self.now = agent, now
        self.pauses: list[Event] = []
        self._clear()
        for event in events:
            self.add(event)

    def _clear(self) -> None:
        self.told: list[str] = []  # lesson ids, hit keys and hint kinds
        self.injections: dict[str, Event] = {}  # one for each reply: the event of its lesson, if it had any
        self.searches = 0

    def add(self, event: Event) -> None:
        """Events come oldest first."""
        kind, mine = event["type"], event.get("agent", "") == self.agent
        if kind == "session.cleared":
            self._clear()
        elif kind == "session.compacted" and mine:
            searches = self.searches
            self._clear()
            self.pauses, self.searches = [], searches
        elif kind == "lesson.shown" and mine and event.get("pause"):
            self.pauses.append(event)
        elif kind == "session.searched" and self._is_today(event):
            self.searches += 1
        elif kind in SHOWN_TYPES and mine and self._is_today(event):
            self.told.append(event.get("lesson") or event.get("kind") or event.get("key", ""))
            if event.get("kind") not in FREE_HINTS:
                call = event.get("ref") or (kind == "lesson.shown" and event.get("key"))
                reply = f"{call}{event['ts']}"
                if kind == "lesson.shown" or reply not in self.injections:
                    self.injections[reply] = event

    def _is_today(self, event: Event) -> bool:
        return local_day(epoch(event["ts"])) == local_day(self.now)

    def pauses_of(self, lesson: str) -> list[Event]:
        return [event for event in self.pauses if event.get("lesson") == lesson]

    def seconds_since_advice(self, at_prompt: bool, lessons_only: bool = False) -> float:
        """Prompts and tool calls cool down apart: a note at a prompt must not silence the call that it leads to."""
        replies = [event for event in self.injections.values() if event["type"] == "lesson.shown" or not lessons_only]
        alike = [event for event in replies if (event.get("on", "prompt") == "prompt") == at_prompt]
        return abs(self.now - epoch(alike[-1]["ts"])) if alike else float("inf")
