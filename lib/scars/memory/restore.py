"""Archived things → the memory.restored events that bring them back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from scars.base import ScarsError
from scars.base.records import Event
from scars.memory.excerpts import TOP, copies, landmarks, lines_of
from scars.memory.lifetimes import text_hash


def chosen(archived: list[Event], wanted: str) -> Event:
    """The one thing that a person means by the start of an id, a path or some words of a title."""
    word = wanted.casefold()

    def is_named(event: Event) -> bool:
        paths = [f"/{event[key]}".casefold() for key in ("source", "archive")]
        by_path = any(path.endswith((f"/{word}", f"/{word}.md")) for path in paths)
        return by_path or (len(word) >= 6 and event["id"].startswith(word))

    found = list(filter(is_named, archived)) or [event for event in archived if word in event["title"].casefold()]
    if not found or not word:
        raise ScarsError(f"nothing in the archive matches {wanted!r}; `scars restore` lists it")
    if len(found) > 1:
        some = "; ".join(f"{event['id'][:8]} {event['title']}" for event in found[:5])
        raise ScarsError(f"{wanted!r} matches {len(found)} archived things ({some}); name one by its id")
    return found[0]


def _restored(archived: Event) -> Event:
    return {
        "type": "memory.restored",
        "ref": archived["id"],
        "kind": archived["kind"],
        "source": archived["source"],
        "archive": archived["archive"],
    }


def restore_files(wanted: list[Event]) -> list[Event]:
    return [_restored(event) for event in wanted if event["kind"] != "entry"]


def _topmost_missing(entry: Event, by_last_line: dict[str, Event], present: set[str]) -> Event:
    """What stood above an entry may be in the archive too, and so on upwards."""
    passed = set()
    above = entry["after"][0]
    while above not in present and above in by_last_line and above not in passed:
        passed.add(above)
        entry = by_last_line[above]
        above = entry["after"][0]
    return entry


def restore_entries(wanted: list[Event], archived: list[Event], text: str, kept: dict[str, str]) -> Iterator[Event]:
    """`text` is MEMORY.md as it stands, and `kept` the archive's text by path. Undoes the latest run first."""
    lines = lines_of(text)
    present = {TOP, *landmarks(lines)}
    counts = Counter({checksum: len(same) for checksum, same in copies(lines).items()})
    by_last_line = {event["last"]: event for event in archived if event["kind"] == "entry"}
    in_order = sorted(wanted, key=lambda event: event["line"])
    in_order.sort(key=lambda event: event["ts"][:16], reverse=True)
    for event in in_order:
        first = _topmost_missing(event, by_last_line, present)
        checksum = text_hash(kept[event["archive"]])
        place: Event = {"after": [*first["after"], *event["after"][1:]], "gap": first["gap"], "line": event["line"]}
        yield _restored(event) | place | {"copy": counts[checksum]}
        present.add(event["last"])
        counts[checksum] += 1
