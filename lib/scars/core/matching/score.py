"""The one place where a candidate's evidence becomes its score: the chance that the reminder is wanted."""

from __future__ import annotations

from math import exp

from scars.core.matching.weights import WEIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.matching.evidence import Evidence
    from scars.core.records import Match

SHOW = 0.25
SHOW_TOO = 0.6  # beside a better match
SURE = 0.9
RUNNER_UP = 0.85  # of the best score; below it, a lesson is most likely a sibling of the right one
_FLOORS = {"": 0.0, "shows": 0.6, "sure": 0.95}


def probability(weights: dict[str, float], features: dict[str, float]) -> float:
    total = weights["bias"] + sum(weights.get(name, 0) * value for name, value in features.items())
    return 1 / (1 + exp(-total))


def score(kind: str, found: Evidence) -> tuple[float, bool]:
    """The score, and whether it is safe to pause on."""
    modelled = probability(WEIGHTS["exec" if kind == "look" else kind], found.features)
    value = max(modelled, _FLOORS[found.rule])
    return round(value, 3), found.rule == "sure" or (modelled >= SURE and not found.safe)


def worth_showing(matches: list[Match]) -> list[Match]:
    """Best first. `own` marks a match by the author's trigger, which no other lesson can push out."""
    matches = sorted(matches, key=lambda match: (-match["score"], match["lesson"]))
    best = matches[0]["score"] if matches else 0
    least = max(SHOW, min(best, max(SHOW_TOO, RUNNER_UP * best)))
    return [match for match in matches if match.pop("own") or match["score"] >= least]
