"""Where an edit adds what a regex finds. Text that was there already does not count."""

from __future__ import annotations

import re
from collections import Counter

from scars.base.regex_guard import spans

MAX_COMPARED = 200  # changed lines; beyond them the old text is not searched for an earlier form of a line


def added_lines(pattern: str, new: str, old: str) -> list[int]:
    """The numbers of the lines of `new` on which a match begins that `old` did not have."""
    found = _matches(pattern, new)
    if not found:
        return []
    before = Counter((text, line) for text, line, _ in _matches(pattern, old))
    changed = []
    for text, line, number in found:
        if before[text, line]:
            before[text, line] -= 1
        else:
            changed.append((text, line, number))
    gone = list(before.elements())[:MAX_COMPARED]
    numbers = set()
    for text, line, number in changed:
        # A line that was only touched, say by a renaming, brings its match along.
        earlier = next((pair for pair in gone if pair[0] == text and _is_alike(pair[1], line)), None)
        if earlier is None:
            numbers.add(number)
        else:
            gone.remove(earlier)
    return sorted(numbers)


def _matches(pattern: str, text: str) -> list[tuple[str, str, int]]:
    """Each match's text, the line that it begins on, and that line's number."""
    text = text.replace("\r\n", "\n")
    places = spans(pattern, text) if text else []
    lines = [line.strip() for line in text.split("\n")] if places else []
    found = []
    index = counted = 0
    for start, end in places:
        matched = text[start:end]
        start += len(matched) - len(matched.lstrip("\n")) if matched.strip() else 0
        index += text.count("\n", counted, start)
        counted = start
        found.append((matched.strip(), lines[index], index + 1))
    return found


def _is_alike(old: str, new: str) -> bool:
    old_tokens, new_tokens = (set(re.findall(r"\w+|\S", line[:1000])) for line in (old, new))
    return 2 * len(old_tokens & new_tokens) > min(len(old_tokens), len(new_tokens))
