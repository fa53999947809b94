"""What a newly written lesson takes the place of."""

from __future__ import annotations

import heapq
import shlex
from typing import TYPE_CHECKING, NamedTuple

from scars.base.plain_text import plain
from scars.index.single_lesson import matcher_for
from scars.notice.opposites import contradicts, covers
from scars.rules.evaluate import breaches
from scars.search.duplicates import gist_terms, similarity

if TYPE_CHECKING:
    from scars.base.records import Action, Lesson

MAX_COMPARED = 100
MAX_REMARKS = 3


class Replacement(NamedTuple):
    opposites: list[Lesson]
    absorbed: list[Lesson]  # what we drafted ourselves, and the new lesson says better
    remarks: list[str]


def replaced_by(new: Lesson, others: list[Lesson], root: str) -> Replacement:
    found = Replacement([], [], [])
    for old in nearest(new, others):
        if old["state"] == "retired" or old["origin"] == "trap":
            continue
        title = plain(old["title"], 80)
        if contradicts(old, new):
            found.opposites.append(old)
            undo = f"scars mark {new['id']} rejected && scars mark {shlex.quote(old['id'])} accepted"
            found.remarks.append(f'It replaces its opposite, "{title}". To undo that: `{undo}`')
        elif _is_learned_draft(old) and (covers(new, old) or _stops_its_mistake(new, old, root)):
            found.absorbed.append(old)
        elif old["rule"] and len(found.remarks) < MAX_REMARKS and covers(old, new):
            found.remarks.append(f'{old["id"]}, "{title}", covers this already.')
    return found


def nearest(new: Lesson, others: list[Lesson]) -> list[Lesson]:
    """Comparing two lessons means reading both, which is too slow for thousands."""
    if len(others) <= MAX_COMPARED:
        return others
    words = gist_terms(new)
    return heapq.nlargest(MAX_COMPARED, others, key=lambda other: similarity(words, gist_terms(other)) if words else 0)


def _is_learned_draft(lesson: Lesson) -> bool:
    return "/drafts/" in lesson["path"] and lesson["origin"] in ("correction", "habit", "fix")


def _stops_its_mistake(new: Lesson, draft: Lesson, root: str) -> bool:
    """For a draft that holds the very command or file that was corrected."""
    command, file = draft["exact_command"], draft["exact_file"]
    if not (command or file):
        return False
    mistake: Action = {"action": "exec" if command else "write", "text": command or ""}
    if file:
        mistake["target"] = file
    if new["rule"]:
        return any(breaches(new["rule"], [mistake], root))
    return any(match["sure"] for match in matcher_for(new)(mistake))
