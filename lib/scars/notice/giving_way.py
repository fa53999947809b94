"""A ban with no cue of durability may have been about one task. It rests when the user asks for that very thing."""

from __future__ import annotations

import os
import re

from scars.language import listed
from scars.notice import durable
from scars.notice.own_words import own_words
from scars.rules.asking import asks_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Lesson

_CLAUSE_END = r"[,;，；—]| - | (?:and|then|but|und|dann) "


def gives_way(lesson: Lesson, file: str, last_message: Callable[[], str]) -> bool:
    """`file` is the one that the call would edit. A complaint or a question names the thing too, but asks nothing."""
    rule = lesson["rule"]
    if not rule or not rule.keys() <= {"before", "commands", "files", "except"}:
        return False
    if rule["before"] == "edit":
        verbs, names = "changes", [file, os.path.basename(file)]
    elif rule["before"] == "run" and "files" not in rule:
        verbs, names = "runs", rule["commands"]
    else:
        return False
    said = [lesson["title"], *(check.partition('"')[2].rstrip('"') for check in lesson["checklist"])]
    if any(map(durable.has_durability_cue, said)):
        return False
    return any(asks_for(names, order) for order in _orders(last_message(), verbs))


def _orders(message: str, verbs: str) -> list[str]:
    """The clauses that open with one of these verbs, each up to what it rules out: "use A instead of B"."""
    orders = []
    for sentence in durable.sentences(own_words(message)):
        for clause in re.split(_CLAUSE_END, listed.searchable(sentence)):
            order = listed.after_opening(_without_lead(clause.strip()), "durable", verbs)
            if order is not None:
                ruled_out = listed.find(order, "common", "replaces")
                orders.append(order[: ruled_out[0]] if ruled_out else order)
    return orders


def _without_lead(clause: str) -> str:
    """ "OK now can you run it" → "run it"."""
    for name in ("invites", "requests", "lead"):
        if rest := listed.after_opening(clause, "durable", name):
            return _without_lead(rest)
    return clause
