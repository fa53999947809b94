"""A passage's rank, from its rank by words, its closeness in meaning and a reranker's opinion."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scars.core import relevance
from scars.core.meaning.odds import chance, log_odds
from scars.core.records import Hit

RERANKED = 10
# As with words alone, 0.5 means "related".
FIRST_LOOK = {"bias": -1.0, "words": 0.8, "closeness": 1.6}
SECOND_LOOK = {"bias": -0.5, "words": 0.7, "closeness": 1.0, "reranker": 0.2}


class Candidate(NamedTuple):
    hit: Hit
    in_context: str  # with the passage before it, which may hold the question that it answers
    features: dict[str, float]


def by_words_wanted(limit: int) -> int:
    return max(30, limit)


def unlisted_rank(by_words: Sequence[Hit], limit: int) -> float:
    """The rank by words of a passage that they did not find, or that the list had no room for."""
    is_full = len(by_words) >= by_words_wanted(limit)
    return float(by_words[-1]["rank"]) if is_full else min([relevance.rank(0, 1), *(hit["rank"] for hit in by_words)])


def features(words: float, closeness: float) -> dict[str, float]:
    return {"words": log_odds(words), "closeness": closeness}


def shortlisted(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Best first. The same text counts once, and so does a lesson."""
    distinct: dict[str, Candidate] = {}
    for each in sorted(candidates, key=lambda each: -chance(FIRST_LOOK, each.features)):
        distinct.setdefault(each.hit["path" if each.hit["layer"] == "lessons" else "text"], each)
    return list(distinct.values())


def fused(candidates: Sequence[Candidate], rerank: Callable[[list[str]], list[float]] | None) -> list[Hit]:
    ordered = shortlisted(candidates)
    ranks = [chance(FIRST_LOOK, each.features) for each in ordered]
    if rerank and (best := ordered[:RERANKED]):
        opinions = zip(best, rerank([each.in_context for each in best]), strict=True)
        again = [chance(SECOND_LOOK, each.features | {"reranker": opinion}) for each, opinion in opinions]
        ranks = again + [min(rank, *again) for rank in ranks[RERANKED:]]
    hits = [each.hit | {"rank": round(rank, 4)} for each, rank in zip(ordered, ranks, strict=True)]
    return sorted(hits, key=lambda hit: -hit["rank"])
