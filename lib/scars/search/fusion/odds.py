"""Between chances and log-odds, in which evidence adds up."""

from __future__ import annotations

from collections.abc import Mapping
from math import exp, log

LEAST = 0.0005  # scores come rounded, so 0 and 1 stand for nearly that


def log_odds(chance: float) -> float:
    chance = min(max(chance, LEAST), 1 - LEAST)
    return log(chance / (1 - chance))


def chance(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-weights["bias"] - sum(weights.get(name, 0) * value for name, value in features.items())))
