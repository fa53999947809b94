"""The one place where a candidate's evidence becomes its score: the chance that the reminder is wanted."""

from __future__ import annotations

from math import exp

from scars.match.weights import WEIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Match
    from scars.match.evidence import Evidence

SHOW = 0.28
SHOW_TOO = 0.85  # beside a better match; below it, a lesson is most likely a sibling of the right one
SURE = 0.95
# Shared words alone, however many, are never enough to pause on.
_LITERAL = frozenset(
    (
        "keyword_command",
        "keyword_code",
        "keyword_file",
        "mistake_verbatim",
        "mistake_flags",
        "mistake_file",
        "mistake_code",
    )
)
_DOUBTS = frozenset(("asks", "question", "product_talk", "other_language"))
_FLOORS = {"": 0.0, "shows": 0.5, "sure": 0.95}


def probability(weights: dict[str, float], features: dict[str, float]) -> float:
    total = weights["bias"] + sum([weights[name] * value for name, value in features.items() if name in weights])
    return 1 / (1 + exp(-total))


def by_words_alone(kind: str, found: Evidence) -> float:
    """The matcher's own chance, without the floors that an author's trigger gives."""
    return probability(WEIGHTS["exec" if kind == "look" else kind], found.features)


def floor(kind: str, found: Evidence) -> float:
    """What the author's own trigger is worth, whatever the model makes of the words around it."""
    named = kind == "prompt" and "rare_keyword" in found.features and _DOUBTS.isdisjoint(found.features)
    return max(_FLOORS[found.rule], SHOW * named)


def score(kind: str, found: Evidence) -> tuple[float, bool]:
    """The score, and whether it is safe to pause on."""
    modelled = by_words_alone(kind, found)
    value = max(modelled, floor(kind, found))
    literal = modelled >= SURE and any(found.features.get(name) == 1 for name in _LITERAL)
    return round(value, 3), found.rule == "sure" or (literal and not found.any_of("in_checklist"))


def worth_showing(matches: list[Match]) -> list[Match]:
    """Best first. `own` marks a match by the author's trigger, which no other lesson can push out."""
    matches = sorted(matches, key=lambda match: (-match["score"], match["lesson"]))
    best = matches[0]["score"] if matches else 0
    least = max(SHOW, min(best, SHOW_TOO))
    return [match for match in matches if match.pop("own", False) or match["score"] >= least]
