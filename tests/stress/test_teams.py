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
        team.commit(clone)  # `init` has brought a lesson's stats lines up to date
        for name in order:
            team.take(clone, f"../{name}", how)
        ends.append(team.assert_all_is_in(clone))
    assert all(end == ends[0] for end in ends)


def test_pulling_in_the_middle_of_work(tmp_path, monkeypatch):
    origin = team.found(tmp_path)
    north, south = (team.clone_of(origin, name) for name in team.NAMES[:2])
    for number, clone in enumerate((north, south)):
        team.work_apart(clone, number, monkeypatch)
    south.before("terraform apply", "uncommitted")
    south.scars("apply")
    south.git("pull --rebase --autostash ../north main")
    assert "U" not in south.git("status --porcelain -uno").stdout.replace("RULES", "")
    south.scars("apply")
    assert "trigger_count: 4\n" in south.read("memory/lessons/plan.md")
