"""The days that a query names, to be held against the names of daily logs."""

from __future__ import annotations

import re
from datetime import date, timedelta

from scars.language import word_list
from scars.markdown.dates import month_names, read_day

YESTERDAY = word_list("search", "yesterday")
BEFORE_A_MONTH = word_list("search", "before_a_month")
YEARS_BACK = 10
DAYS_AFTER = 7  # things are often written down a little later
WEIGHT_AFTER = 0.55


def named_days(text: str, today: date) -> dict[str, float]:
    """Each day, with how well it fits. Without a year, a day or a month is that of any recent year."""
    year, month, day = _named(text.lower(), today)
    if not month:
        return {}
    years = [year] if year else range(today.year - YEARS_BACK, today.year + 2)
    days: dict[str, float] = {}
    for each in years:
        try:
            days |= _days_of(each, month, day)
        except (ValueError, OverflowError):
            continue
    return days


def _days_of(year: int, month: int, day: int) -> dict[str, float]:
    """That day, or without one the whole month, and the days just after."""
    first = date(year, month, day or 1)
    length = 1
    if not day:
        next_month = date(year + month // 12, month % 12 + 1, 1)
        length = (next_month - first).days
    return {str(first + timedelta(n)): 1.0 if n < length else WEIGHT_AFTER for n in range(length + DAYS_AFTER)}


def _named(text: str, today: date) -> tuple[int, int, int]:
    """Year, month and day; 0 for what is not named."""
    if "月" in text:
        found = re.search(r"(?:(\d{4}) ?年 ?)?(\d\d?) ?月(?: ?(\d\d?) ?[日号])?", text)
        if found:
            return int(found[1] or 0), int(found[2]), int(found[3] or 0)
    words = ["", *(word.strip(".?!()[]\"'") for word in text.replace(",", " ").split()), "", ""]
    months = {name[:end]: number for name, number in month_names() for end in (3, None)}
    for at, word in enumerate(words[:-2]):
        # A date with a time of day is a line of some log.
        may_be_a_day = word[:1].isdecimal() and ":" not in word + words[at + 1]
        iso = read_day(word) if may_be_a_day else None
        if iso:
            return int(iso[:4]), int(iso[5:7]), int(iso[8:])
        if word in months:
            year, day = _year_and_day_around(words, at)
            if day or year or words[at - 1] in BEFORE_A_MONTH:
                return year, months[word], day
    if any(word in text for word in YESTERDAY):
        yesterday = today - timedelta(1)
        return yesterday.year, yesterday.month, yesterday.day
    return 0, 0, 0


def _year_and_day_around(words: list[str], at: int) -> tuple[int, int]:
    """`at` is the place of a month's name."""
    before = words[at - 2] if words[at - 1] == "of" else words[at - 1]
    numbers = [_number(word) for word in (before, *words[at + 1 : at + 3])]
    day = next((number for number in numbers[:2] if 0 < number < 32), 0)
    year = next((number for number in numbers[1:] if number > 1900), 0)
    return year, day


def _number(word: str) -> int:
    digits = word.rstrip("stndrh")
    return int(digits) if digits.isdecimal() and len(digits) < 5 else 0
