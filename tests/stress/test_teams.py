"""Every order of merging, by merge and by rebase."""

import itertools

from guarantees import team


def test_all_orders(tmp_path, monkeypatch):
    origin = team.found(tmp_path)
    for number, name in enumerate(team.NAMES):
        team.work_apart(team.clone_of(origin, name), number, monkeypatch)
    ends = []
    for order, how in itertools.product(itertools.permutations(team.NAMES), ("merge", "rebase")):
        clone = team.clone_of(origin, f"end{len(ends)}")
        for name in order:
            team.take(clone, f"../{name}", how)
        ends.append(team.assert_all_is_in(clone))
    assert all(end == ends[0] for end in ends)
