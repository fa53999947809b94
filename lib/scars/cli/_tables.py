"""A stream of records as one aligned table, for a terminal."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from scars.cli._terminal import Row, cell, console, fitted, natural_widths, print_line, print_rows
from scars.cli._views import View, view_of

if TYPE_CHECKING:
    from scars.base.records import Record

# Rows wait so that the columns can fit them all, but a stream may pause for hours or never end.
MAX_HELD_ROWS = 500
MAX_HELD_SECONDS = 0.3


class _Table:
    def __init__(self, view: View) -> None:
        self.view = view
        self.header = [cell(heading, "bold") for heading in view.columns]
        self.widths = [0] * len(self.header)
        self.held: list[Row] = []
        self.lock = threading.Lock()

    def add(self, record: Record) -> None:
        row = [cell(record.get(get) if isinstance(get, str) else get(record)) for get in self.view.columns.values()]
        with self.lock:
            self.held.append(row)
        if len(self.held) >= MAX_HELD_ROWS:
            self.flush()

    def flush(self) -> None:
        """Columns only grow, and an empty one is left out. The header comes again whenever they move."""
        with self.lock:
            rows, self.held = self.held, []
            if not rows:
                return
            before = fitted(self.widths, console.width)
            sizes = zip(natural_widths(rows), self.widths, self.header, strict=True)
            self.widths = [max(new, old, heading.cell_len) if new or old else 0 for new, old, heading in sizes]
            widths = fitted(self.widths, console.width)
            moved = not any(before) or widths[:-1] != before[:-1]
            print_rows([self.header, *rows] if moved else rows, widths, wrap=self.view.wraps)

    def flush_until(self, ended: threading.Event) -> None:
        while not ended.wait(MAX_HELD_SECONDS):
            self.flush()


def print_table(records: Iterable[Record], name: str) -> None:
    nested = view_of(name).nested
    rows = chain.from_iterable(record.get(nested, []) for record in records) if nested else iter(records)
    first = next(rows, None)
    if first is None:
        print_line(view_of(name).empty, "dim")
        return
    table = _Table(view_of(name, first))
    ended = threading.Event()
    threading.Thread(target=table.flush_until, args=[ended], daemon=True).start()
    try:
        for row in chain([first], rows):
            table.add(row)
    finally:
        ended.set()
        table.flush()
