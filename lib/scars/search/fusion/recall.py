"""A passage's rank, from its rank by words, its closeness in meaning and a reranker's opinion."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scars.base.records import Hit
from scars.language import word_list
from scars.search.fusion.odds import chance, log_odds

RERANKED = 10
# As with words alone, 0.5 means "related".
FIRST_LOOK = {"bias": -2.1, "words": 1.0, "closeness": 2.25}
SECOND_LOOK = {"bias": -0.7, "words": 1.0, "closeness": 1.9, "reranker": 0.35, "file": 0.2}
# Sharing no word says little against a passage: it may be in another language.
LEAST_BY_WORDS = 0.27
_OPENINGS = word_list("search", "opens_a_question")
_SIGNS = word_list("search", "in_a_question")


class Candidate(NamedTuple):
    hit: Hit
    in_context: str  # with the passage before it, which may hold the question that it answers
    features: dict[str, float]


def by_words_wanted(limit: int) -> int:
    return max(30, limit)


def unlisted_rank(by_words: Sequence[Hit], limit: int) -> float:
    """The rank by words of a passage that they did not find, or that the list had no room for."""
    return float(by_words[-1]["rank"]) if len(by_words) >= by_words_wanted(limit) else 0


def is_question(query: str) -> bool:
    """Rerankers are trained on questions. For keywords and requests they make the order worse."""
    return query.strip().lower().partition(" ")[0] in _OPENINGS or any(sign in query for sign in _SIGNS)


def features(words: float, closeness: float) -> dict[str, float]:
    return {"words": log_odds(max(words, LEAST_BY_WORDS)), "closeness": closeness}


def shortlisted(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Best first. The same text counts once, and so does a lesson."""
    distinct: dict[str, Candidate] = {}
    for each in sorted(candidates, key=lambda each: -chance(FIRST_LOOK, each.features)):
        distinct.setdefault(each.hit["path" if each.hit["layer"] == "lessons" else "text"], each)
    return list(distinct.values())


def _second_look(candidates: Sequence[Candidate], opinions: list[float]) -> list[float]:
    """`file` is how far the best passage of its file is behind the best of all."""
    judged = sorted(zip(opinions, (each.hit["path"] for each in candidates), strict=True))
    behind = {path: opinion - max(opinions) for opinion, path in judged}
    return [
        chance(SECOND_LOOK, each.features | {"reranker": opinion, "file": behind[each.hit["path"]]})
        for each, opinion in zip(candidates, opinions, strict=True)
    ]


def fused(candidates: Sequence[Candidate], rerank: Callable[[list[str]], list[float]] | None) -> list[Hit]:
    ordered = shortlisted(candidates)
    ranks = [chance(FIRST_LOOK, each.features) for each in ordered]
    if rerank and (best := ordered[:RERANKED]):
        again = _second_look(best, rerank([each.in_context for each in best]))
        ranks = again + [min(rank, *again) for rank in ranks[RERANKED:]]
    hits = [each.hit | {"rank": round(rank, 4)} for each, rank in zip(ordered, ranks, strict=True)]
    return sorted(hits, key=lambda hit: -hit["rank"])
