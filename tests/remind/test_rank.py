import math
import random
from collections import Counter

import pytest

from scars.remind.rank import rank, value

MATCHES = [{"lesson": "A", "score": 0.9}, {"lesson": "B", "score": 0.8}, {"lesson": "C", "score": 0.6}]


def order(matches, limit=3, temperature=0, uniform=None):
    return [match["lesson"] for match in rank({"matches": matches}, limit, temperature, uniform)["matches"]]


def test_first_place_follows_the_boltzmann_distribution():
    uniform = random.Random(1).random
    firsts = Counter(order(MATCHES, 1, 0.2, uniform)[0] for _ in range(5000))
    weights = {match["lesson"]: math.exp(value(match) / 0.2) for match in MATCHES}
    for lesson, weight in weights.items():
        assert firsts[lesson] / 5000 == pytest.approx(weight / sum(weights.values()), abs=0.02)


def test_priority_and_success_break_near_ties():
    assert order([MATCHES[0], MATCHES[1] | {"successes": 9}]) == ["B", "A"]
    assert order([MATCHES[0] | {"priority": "low"}, MATCHES[1] | {"priority": "critical"}]) == ["B", "A"]


def test_pauses_lead_and_survive_trimming():
    assert order([MATCHES[0], *(match | {"pause": True, "failing": True} for match in MATCHES[1:])], 1) == ["B", "C"]
