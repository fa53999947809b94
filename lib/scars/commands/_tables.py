"""Records as aligned tables, for a terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table
from rich.text import Text

from scars.core.checklist import plain

if TYPE_CHECKING:
    from scars.core.records import Record

COLUMNS = {
    "events": ("ts", "type", "lesson", "text"),
    "actions": ("ts", "action", "target", "text"),
    "matches": ("lesson", "score", "title", "why"),
    "hits": ("rank", "path", "line", "text"),
    "lessons": ("id", "state", "priority", "title"),
    "stats": ("lesson", "trigger_count", "successes", "failures", "success_rate", "level"),
    "journal": ("day", "time", "kind", "text"),
    "digests": ("week", "file", "markdown"),
    "archive": ("id", "kind", "title", "source"),
    "lifetimes": ("line", "priority", "date", "expire", "expired", "title"),
}


def print_table(records: Iterable[Record], view: str) -> None:
    rows = [row for record in records for row in (record.get(view, []) if view in ("matches", "hits") else [record])]
    columns = COLUMNS.get(view) or tuple(rows[0] if rows else ())
    table = Table(*columns, box=None)
    for row in rows:
        table.add_row(*(Text(plain("" if row.get(name) is None else row[name], 320)) for name in columns))
    Console().print(table)
