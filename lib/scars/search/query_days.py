"""The days that a query names, to be held against the names of daily logs."""

from __future__ import annotations

import re
from datetime import date, timedelta

from scars.language.lists import word_list
from scars.markdown.dates import ENGLISH, GERMAN, read_day

YESTERDAY = word_list("search", "yesterday")
BEFORE_A_MONTH = word_list("search", "before_a_month")
YEARS_BACK = 10
DAYS_AFTER, AFTER = 7, 0.55  # things are often written down a little later


def named_days(text: str, today: date) -> dict[str, float]:
    """Each day, with how well it fits. Without a year, a day or a month is that of any recent year."""
    year, month, day = _named(text.lower(), today)
    days: dict[str, float] = {}
    for each in [year] if year else range(today.year - YEARS_BACK, today.year + 2) if month else ():
        try:
            first = date(each, month, day or 1)
            length = 1 if day else (date(each + month // 12, month % 12 + 1, 1) - first).days
            days |= {str(first + timedelta(n)): 1.0 if n < length else AFTER for n in range(length + DAYS_AFTER)}
        except (ValueError, OverflowError):
            continue
    return days


def _named(text: str, today: date) -> tuple[int, int, int]:
    """Year, month and day; 0 for what is not named."""
    if "月" in text and (found := re.search(r"(?:(\d{4}) ?年 ?)?(\d\d?) ?月(?: ?(\d\d?) ?[日号])?", text)):
        return int(found[1] or 0), int(found[2]), int(found[3] or 0)
    words = ["", *(word.strip(".?!()[]\"'") for word in text.replace(",", " ").split()), "", ""]
    months = {name[:end]: n % 12 + 1 for n, name in enumerate(f"{ENGLISH} {GERMAN}".split()) for end in (3, None)}
    for at, word in enumerate(words[:-2]):
        # A date with a time of day is a line of some log.
        if word[:1].isdecimal() and ":" not in word + words[at + 1] and (iso := read_day(word)):
            return int(iso[:4]), int(iso[5:7]), int(iso[8:])
        if word in months:
            before = words[at - 2] if words[at - 1] == "of" else words[at - 1]
            numbers = [_number(word) for word in (before, *words[at + 1 : at + 3])]
            day = next((number for number in numbers[:2] if 0 < number < 32), 0)
            year = next((number for number in numbers[1:] if number > 1900), 0)
            if day or year or words[at - 1] in BEFORE_A_MONTH:
                return year, months[word], day
    return (today - timedelta(1)).timetuple()[:3] if any(word in text for word in YESTERDAY) else (0, 0, 0)


def _number(word: str) -> int:
    digits = word.rstrip("stndrh")
    return int(digits) if digits.isdecimal() and len(digits) < 5 else 0
