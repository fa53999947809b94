"""Orders and trims matches by Boltzmann sampling: P ∝ exp(Q/τ), without replacement."""

from __future__ import annotations

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Match

# Relevance spans about 0.5 among the lessons that match at all, so these break near-ties and no more.
PRIORITY_BONUS = {"low": -0.05, "high": 0.05, "critical": 0.1}
SUCCESS_WEIGHT = 0.4


def value(match: Match) -> float:
    """Q: relevance, priority and the smoothed success rate."""
    successes, failures = match.get("successes", 0), match.get("failures", 0)
    smoothed = (successes + 1) / (successes + failures + 2)
    return float(match["score"] + PRIORITY_BONUS.get(match.get("priority") or "", 0) + SUCCESS_WEIGHT * smoothed)


def rank(action: Action, limit: int, temperature: float, uniform: Callable[[], float]) -> Action:
    """Pauses come first and are never trimmed. A failing lesson is kept only to pause."""

    def drawn(match: Match) -> tuple[bool, float, str]:
        # Sorting by Q plus Gumbel noise is exactly sampling without replacement.
        noise = -math.log(-math.log(uniform() or 0.5)) if temperature else 0
        return not match.get("pause"), -(value(match) + temperature * noise), match["lesson"]

    matches = sorted((m for m in action.get("matches", []) if m.get("pause") or not m.get("failing")), key=drawn)
    return action | {"matches": [match for at, match in enumerate(matches) if at < limit or match.get("pause")]}
