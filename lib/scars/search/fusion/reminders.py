"""Whether a lesson is wanted, from its score by words and its closeness in meaning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from scars.base.plain_text import clipped
from scars.base.records import Action, Lesson, Match
from scars.match.score import Evidence, is_write_up
from scars.match.situation import action_text
from scars.search.fusion.odds import chance, log_odds
from scars.search.fusion.weights import WEIGHTS

MAX_GIST = 750
SHOW = 0.6
SHOW_TOO = 0.9  # beside a better match
# Among a few dozen lessons, the nearest comes this close to any text. Being the nearest of fewer proves no more.
USUAL_RIVAL = 0.7


class Candidate(NamedTuple):
    lesson: str
    file_id: int
    evidence: Evidence
    features: dict[str, float]


def lesson_text(lesson: Lesson, passages: Sequence[str]) -> str:
    head = [lesson["title"], lesson["context"] or "", ", ".join(lesson["keywords"])]
    story = [text for text in passages if text not in head and text not in lesson["checklist"]]
    return " ".join([*(f"{part}." for part in head if part), *story, *lesson["checklist"]])


def action_gist(action: Action) -> str:
    return clipped(f"{action.get('target') or ''} {action_text(action)}".strip(), MAX_GIST)


def features(words: float, whole: float, passage: float, rivals: Sequence[float]) -> dict[str, float]:
    """From the score by words, and the closeness of the lesson, of its nearest passage and of the other lessons."""
    margin = whole - max([USUAL_RIVAL, *rivals])
    return {
        "words": log_odds(words),
        "whole": whole,
        "passage": passage,
        "ahead": max(margin, 0),
        "behind": min(margin, 0),
    }


def fused(kind: str, by_words: Sequence[Match], candidates: Sequence[Candidate]) -> list[Match]:
    """Best first. Meaning neither makes a match sure nor takes away one that is, so it changes no pause."""
    found = {match["file_id"]: match for match in by_words}
    optional = set()
    for lesson, file_id, evidence, weighed in candidates:
        old = found.get(file_id, {"lesson": lesson, "file_id": file_id, "score": 0, "sure": False, "exact": False})
        value = round(chance(WEIGHTS[kind], weighed), 3)
        # Meaning was fitted on short lessons, so it does not take away a write-up that words have found.
        if evidence.trigger or old["sure"] or old.get("fix") or (old["score"] and is_write_up(evidence)):
            value = max(value, old["score"])
        else:
            optional.add(file_id)
        why = list(old.get("why", evidence.why))
        if weighed["whole"] > USUAL_RIVAL:
            why.append("close in meaning")
        found[file_id] = old | {"score": value, "why": why}
    matches = sorted(found.values(), key=lambda match: (-match["score"], match["lesson"]))
    least = max(SHOW, min(matches[0]["score"], SHOW_TOO)) if matches else 0
    return [match for match in matches if match["file_id"] not in optional or match["score"] >= least]
