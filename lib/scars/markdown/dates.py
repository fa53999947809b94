"""A day, however it is spelled."""

from __future__ import annotations

from datetime import date
from itertools import groupby

from scars.language import word_list


def month_names() -> list[tuple[str, int]]:
    """Each language's names, with the month's number."""
    return [(name, at % 12 + 1) for at, name in enumerate(word_list("dates", "months"))]


def _month(word: str) -> int:
    if len(word) > 2:
        for name, number in month_names():
            if name.startswith(word):
                return number
    return 0


def read_day(text: str) -> str | None:
    """The day that a text starts with, as YYYY-MM-DD. None for no day, an impossible one, or one like 01/02/2026."""
    text = text.strip()[:40].lower()
    try:
        if text[4:5] == text[7:8] == "-" and text[8:10].isdecimal():
            return date.fromisoformat(text[:10]).isoformat()
        return date(*_year_month_day(text)).isoformat()
    except (ValueError, OverflowError):
        return None


def _year_month_day(text: str) -> tuple[int, int, int]:
    numbers = ["".join(run) for digits, run in groupby(text, str.isdecimal) if digits]
    month = next(filter(None, (_month("".join(run)) for letters, run in groupby(text, str.isalpha) if letters)), 0)
    first, second, third = [*numbers, "", "", ""][:3]
    if len(first) == 8 and text.startswith(first):
        return int(first[:4]), int(first[4:6]), int(first[6:])
    if len(first) == 4 and text.startswith(first):
        return (int(first), int(second), int(third)) if third or not month else (int(first), month, int(second))
    if month and len(second) == 4:
        return int(second), month, int(first)
    if len(third) == 4 and text.startswith(first):
        if text.startswith(first + ".") or int(first) > 12 or int(first) == int(second):
            return int(third), int(second), int(first)
        if int(second) > 12:
            return int(third), int(first), int(second)
    raise ValueError("no day, or an ambiguous one")
