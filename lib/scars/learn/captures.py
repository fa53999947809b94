"""The raw notes in errors/ and feature-requests/. They are for a person to read, and never shown to an agent."""

from __future__ import annotations

from scars.base.events import present
from scars.base.ids import derive_id
from scars.language.words import terms
from scars.learn.known import result_id
from scars.lessons.writing import CAPTURE_FOLDERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event


def capture(trigger: Event) -> Event:
    """Repeats share a file: errors with the same key, and requests in the same words."""
    same = trigger.get("pattern_key") or " ".join(terms(trigger["text"]))
    file = f"{CAPTURE_FOLDERS[trigger['kind']]}/{derive_id(same)[:10]}.md"
    kept = present(ts=trigger.get("ts", ""), kind=trigger.get("kind", ""), session=trigger.get("session", ""))
    kept |= present(text=trigger.get("text", ""), output=trigger.get("output", ""))
    return {"id": result_id(trigger["id"]), "type": "capture.filed", "file": file, **kept}
