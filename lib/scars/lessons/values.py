"""A field's value as people write it → a text, a list, a day or a number."""

from __future__ import annotations

from scars.markdown.dates import read_day
from scars.markdown.syntax import bullet


def as_text(value: object) -> str | None:
    if isinstance(value, str):
        return value.strip() or None
    if isinstance(value, list):
        return ", ".join(as_list(value)) or None
    if isinstance(value, dict):  # `- rows: equal` was meant as a sentence
        pairs = [f"{key}: {as_text(inner) or ''}".rstrip() for key, inner in value.items()]
        return ", ".join(pairs) or None
    return None


def as_list(value: object) -> list[str]:
    if not value:
        return []
    items = value if isinstance(value, list) else [value]
    return [text for text in map(as_text, items) if text]


def as_comma_list(value: object) -> list[str]:
    """Also `a, b`, and a list with Chinese commas."""
    if not value:
        return []
    items = as_list(value) if isinstance(value, list) else (as_text(value) or "").split(",")
    words = [word.strip() for item in items for word in item.replace("、", "，").split("，")]
    return [word for word in words if word]


def as_items(value: object) -> list[str]:
    """A list, or a block of text with an item on each line."""
    if not isinstance(value, str):
        return as_list(value)
    return [bullet(line) or line.strip() for line in value.split("\n") if line.strip()]


def as_day(value: object, name: str, warnings: list[str]) -> str | None:
    written = as_text(value)
    if not written:
        return None
    day = read_day(written)
    if not day:
        warnings.append(f"{name} {written[:40]!r} is no day, or an ambiguous one; write it like 2027-01-02")
    return day


def as_number(value: object, name: str, most: float, warnings: list[str]) -> float | None:
    """In a share, which is at most 1, a comma is the decimal point. In a count it parts the thousands."""
    written = as_text(value)
    if not written:
        return None
    digits = written.replace(",", "." if most == 1 else "").removesuffix("%").strip()
    if digits.replace(".", "", 1).isdecimal():
        number = float(digits) / (100 if "%" in written else 1)
        if number <= most:
            return number
    warnings.append(f"{name} {written[:40]!r} is not a number from 0 to {most:,.0f}")
    return None


def as_count(value: object, name: str, warnings: list[str]) -> int | None:
    number = as_number(value, name, 1e9, warnings)
    return None if number is None else int(number)
