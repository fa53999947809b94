"""Which columns each kind of record has at a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from scars.cli._terminal import cell, percent, trend, when, word

if TYPE_CHECKING:
    from scars.base.records import Record

ENVELOPE = ("v", "id", "ts", "type", "lesson")
GIST = ("text", "title", "error", "call", "result")


class View(NamedTuple):
    empty: str  # said in place of a table without rows
    columns: Mapping[str, str | Callable[[Record], object]]  # heading → a field, or how to get the cell
    wraps: bool = False
    nested: str = ""  # the list in each record that holds the rows


def _as(show: Callable[[object], object], field: str) -> Callable[[Record], object]:
    return lambda record: show(record.get(field))


def _fields(*names: str) -> dict[str, str]:
    return {name: name for name in names}


def _trend(record: Record) -> object:
    return trend(record.get("trend"))


def _two_places(number: object) -> object:
    return f"{number:.2f}" if isinstance(number, int | float) else number


def _gist(event: Record) -> object:
    rest = (f"{name}={str(value)[:200]}" for name, value in event.items() if name not in ENVELOPE)
    return next((event[name] for name in GIST if event.get(name)), None) or " ".join(rest)


def _place(hit: Record) -> object:
    return cell(f"{hit.get('path')}:{hit['line']}" if hit.get("line") else hit.get("path"), "cyan")


VIEWS = {
    "events": View("No events.", {"time": _as(when, "ts"), "type": "type", "lesson": "lesson", "what": _gist}),
    "actions": View(
        "No actions: no agent has had a session in this workspace in that time.",
        {"time": _as(when, "ts"), "action": "action", "ok": _as(word, "ok"), "target": "target", "text": "text"},
    ),
    "matches": View(
        "No lesson applies. `scars diagnose` says why, lesson by lesson.",
        {
            "lesson": "lesson",
            "score": _as(_two_places, "score"),
            "does": lambda match: word("pause" if match.get("pause") else "advise"),
            "title": "title",
            "why": "why",
        },
        wraps=True,
        nested="matches",
    ),
    "hits": View(
        "Nothing found. Try other words; `scars doctor` checks the sources.",
        {"rank": _as(_two_places, "rank"), "source": "source", "where": _place, "text": "text"},
        wraps=True,
        nested="hits",
    ),
    "lessons": View(
        "No lessons. Write one with `scars add`, or bring some in with `scars import`.",
        {"id": "id", "state": _as(word, "state"), "priority": _as(word, "priority"), "trend": _trend, "title": "title"},
    ),
    "stats": View(
        "No events about lessons. Counts begin when a hook shows one, or with `scars outcome`.",
        {
            "lesson": "lesson",
            "rate": _as(percent, "success_rate"),
            "trend": _trend,
            "helped": "successes",
            "failed": "failures",
            "overridden": lambda stats: stats.get("overridden") or None,
            "shown": "trigger_count",
            "paused": "pauses",
            "level": _as(word, "level"),
        },
    ),
    "journal": View("Nothing for the daily log.", _fields("day", "time", "kind", "text")),
    "digests": View("No past week is waiting for its digest.", {"week": "week", "file": "file", "text": "markdown"}),
    "archive": View("Nothing to archive or restore.", _fields("id", "kind", "title", "source")),
    "lifetimes": View(
        "MEMORY.md has no entry tagged P0, P1 or P2.",
        {**_fields("line", "priority", "date", "expire"), "expired": _as(word, "expired"), "title": "title"},
    ),
    "providers": View(
        "No providers.",
        {"provider": "provider", "available": _as(word, "available"), "chosen": _as(word, "chosen")},
    ),
    "review": View(
        "Nothing needs review.",
        {"lesson": "lesson", "reason": _as(word, "reason"), "title": "title", "detail": "detail"},
        wraps=True,
    ),
}


def view_of(name: str, fields: Iterable[str] = ()) -> View:
    """Records of a kind that is not listed get a column for each field."""
    return VIEWS.get(name) or View("Nothing to show.", _fields(*fields))
