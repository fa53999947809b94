"""Three clones, taken in every order, by merge and by rebase."""

from itertools import permutations

import pytest
from guarantees import team


@pytest.mark.parametrize("how", ["merge", "rebase"])
@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_every_order_ends_with_the_same_counts(tmp_path, monkeypatch, how, order):
    origin = team.found(tmp_path)
    clones = [team.clone_of(origin, name) for name in team.NAMES]
    for number, clone in enumerate(clones):
        team.work_apart(clone, number, monkeypatch)
    first, *others = (clones[number] for number in order)
    for other in others:
        team.take(first, other.root, how)
    first.jobs()
    assert team.dirt(first) == ""
    counts = {row["lesson"]: (row["successes"], row["failures"]) for row in first.records("log | stats")}
    assert counts == {"plan": (9, 0), "drain": (3, 1), **dict.fromkeys(team.NAMES, (3, 0))}
