"""A week's daily logs → a digest of its decisions, corrections and open tasks, in the logs' own words."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import quote

from more_itertools import interleave_longest

from scars.markdown.blocks import inert
from scars.markdown.leads import reversal_at
from scars.markdown.syntax import one_line
from scars.memory.statements import ALSO, CORRECTIONS, DECISIONS, DONE, TASKS, statements

SHARE = 5  # a digest is at most a fifth of its logs
LENGTHS = (300, 160, 100)  # of an item: shorter ones are tried before any is left out
MAX_NOTES = 10
LONGEST_NEGATION = 12
KINDS = (DECISIONS, CORRECTIONS, TASKS, ALSO)


class Log(NamedTuple):
    path: str  # within the memory folder
    day: str
    text: str  # redacted
    size: int  # of the file, in bytes


class Item(NamedTuple):
    kind: str
    text: str
    log: Log
    stated: bool  # a box, a label or a heading says what it is, not only a word in it
    lead: str  # the words above it that it needs


def link_target(path: str) -> str:
    """For a path within the memory folder."""
    return f"](../{quote(path)})"


def link(log: Log) -> str:
    return f"[{log.day[5:]}{link_target(log.path)}"


def budget(logs: list[Log]) -> int:
    return sum(log.size for log in logs) // SHARE


def _gist(text: str) -> str:
    return "".join(filter(str.isalnum, re.sub(r"^\W*(todo|done|erledigt|待办|完成)\W+", "", text.casefold())))


def extract(logs: list[Log]) -> list[Item]:
    """The week's items, each once. A task that was ticked off on a later day is not open."""
    found: dict[str, Item] = {}
    for log in logs:
        for kind, text, stated, lead in statements(log.text):
            is_task = kind in (TASKS, DONE)
            gist = _gist(text if is_task else lead + text)
            if gist not in found or {kind, found[gist].kind} == {TASKS, DONE}:
                found[gist] = Item(kind, text, log, stated, lead)
    return [item for item in found.values() if item.kind != DONE]


def _line(item: Item, length: int) -> str:
    box = "[ ] " if item.kind == TASKS else ""
    if reversal_at(item.text[length - LONGEST_NEGATION :]) is not None:  # cut short, it could say the opposite
        length = len(item.text)
    return f"- {box}{inert(item.lead + one_line(item.text, length))} {link(item.log)}\n"


def _fitted(items: list[Item], length: int, room: int) -> list[Item]:
    kept, kinds = [], set()
    for item in items:
        cost = len(_line(item, length).encode()) + (0 if item.kind in kinds else len(f"\n## {item.kind}\n"))
        if cost <= room:
            kept.append(item)
            kinds.add(item.kind)
            room -= cost
    return kept


def extractive_digest(title: str, logs: list[Log]) -> str:
    """Empty when the logs are so short that a fifth of them holds no line."""
    items = extract(logs)
    # The kinds take turns, surest and latest first, so that a tight budget starves none.
    queues = [sorted((i for i in items[::-1] if i.kind == kind), key=lambda i: not i.stated) for kind in KINDS]
    wanted = list(interleave_longest(*queues[:3]))
    room = budget(logs) - len(f"# {title}\n")
    length = next((each for each in LENGTHS if len(_fitted(wanted, each, room)) == len(wanted)), LENGTHS[-1])
    kept = {id(item) for item in _fitted(wanted + queues[3][:MAX_NOTES], length, room)}
    sections = {kind: [_line(i, length) for i in items if i.kind == kind and id(i) in kept] for kind in KINDS}
    body = "".join(f"\n## {kind}\n{''.join(lines)}" for kind, lines in sections.items() if lines)
    return body and f"# {title}\n{body}"


def summarised_digest(title: str, logs: list[Log], summary: str) -> str:
    return f"# {title}\n\n{summary.strip()}\n\nSources: {' '.join(map(link, logs))}\n"
