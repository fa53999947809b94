"""Aligned, coloured lines. Only a terminal gets here, so only a terminal pays for importing rich."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.console import Console
from rich.text import Text

from scars.base import ScarsError
from scars.base.clock import epoch
from scars.base.plain_text import plain

Row = Sequence[Text]

console = Console(highlight=False, markup=False, emoji=False)  # it honours NO_COLOR and TERM=dumb
GAP = 2
MAX_CELL = 600
NARROWEST = 17  # a lesson's id, whose end tells it from the others
COLOURS = {
    **dict.fromkeys(("ok", "confirmed", "heeded", "memory", "skill", "shown", "yes"), "green"),
    **dict.fromkeys(
        ("note", "draft", "high", "missed", "duplicate", "contradiction", "pause", "silent", "overridden"), "yellow"
    ),
    **dict.fromkeys(("problem", "critical", "repeated", "failing"), "red"),
    **dict.fromkeys(("retired", "low", "no"), "dim"),
}


def cell(value: object, style: str = "") -> Text:
    """All text passes here, and loses whatever a terminal would act on."""
    if isinstance(value, Text):
        return value
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return Text(plain("" if value is None else value, MAX_CELL), style)


def word(value: object) -> Text:
    """One of our own few words, such as a state, in its colour."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return cell(value, COLOURS.get(str(value), ""))


def when(ts: object) -> Text:
    """In local time. A bare day stays as it is."""
    try:
        return cell(f"{datetime.fromtimestamp(epoch(ts)):%Y-%m-%d %H:%M}" if isinstance(ts, str) and ts[10:] else ts)
    except (ScarsError, ValueError, OverflowError):
        return cell(ts)


def percent(rate: object) -> Text:
    return cell(f"{rate:.0%}" if isinstance(rate, int | float) else "-")


def trend(outcomes: Iterable[object] | None) -> Text:
    """Oldest first. The height tells a success from a failure where there is no colour."""
    return Text.assemble(*(("▇", "green") if success else ("▁", "red") for success in outcomes or ()))


def natural_widths(rows: Iterable[Row]) -> list[int]:
    return [max(text.cell_len for text in column) for column in zip(*rows, strict=True)]


def fitted(widths: Sequence[int], room: int) -> list[int]:
    """The widest columns give way. Where that is not enough, those before the last are left out, from the right."""

    def excess(fit: Sequence[int]) -> int:
        return sum(fit) + GAP * (sum(map(bool, fit)) - 1) - room

    fit = list(widths)
    for at in reversed(range(1, len(fit) - 1)):
        if excess([min(width, NARROWEST) for width in fit]) > 0:
            fit[at] = 0
    while excess(fit) > 0 and max(fit) > NARROWEST:
        fit[fit.index(max(fit))] -= 1
    return fit


def print_rows(rows: Iterable[Row], widths: Sequence[int], *, wrap: bool = False, indent: int = 0) -> None:
    """A cell that is too long wraps, or is cut. A column of width 0 is left out."""
    lines = []
    for row in rows:
        cells = [(_lines(text, width, wrap), width) for text, width in zip(row, widths, strict=True) if width]
        for number in range(max((len(parts) for parts, _ in cells), default=0)):
            line = Text(" " * indent)
            for parts, width in cells:
                part = parts[number] if number < len(parts) else Text()
                line.append_text(part).append(" " * (width - part.cell_len + GAP))
            line.rstrip()
            lines.append(line)
    for line in lines:
        console.print(line, soft_wrap=True)


def _lines(text: Text, width: int, wrap: bool) -> list[Text]:
    if text.cell_len <= width:
        return [text]
    if wrap:
        return list(text.wrap(console, width, overflow="fold"))
    cut = text.copy()
    cut.truncate(width, overflow="ellipsis")
    return [cut]


def print_section(title: object, rows: Iterable[Iterable[object]], *, wrap: bool = True) -> None:
    """Rows under a heading, or nothing if there are none."""
    cells = [[cell(value) for value in row] for row in rows]
    if cells:
        if title:
            console.print(Text("\n").append_text(cell(title, "bold")))
        print_rows(cells, fitted(natural_widths(cells), console.width - 2), wrap=wrap, indent=2)


def print_line(text: object, style: str = "") -> None:
    console.print(cell(text, style))
