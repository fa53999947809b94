"""Clones merge without a conflict in anything that scars wrote. People's own conflicts remain."""

import json
import re

import duckdb
import pytest
from conftest import REPO
from guarantees import team


def test_three_clones_end_alike_in_any_order(tmp_path, monkeypatch):
    origin = team.found(tmp_path)
    clones = [team.clone_of(origin, name) for name in team.NAMES]
    for number, clone in enumerate(clones):
        team.work_apart(clone, number, monkeypatch)
        clone.git(f"clone -q --bare . ../{team.NAMES[number]}.git")
    for number, (clone, how) in enumerate(zip(clones, ("merge", "rebase", "merge"), strict=True)):
        for step in (1, 2):
            team.take(clone, f"../{team.NAMES[(number + step) % 3]}.git", how)
    ends = [team.assert_all_is_in(clone) for clone in clones]
    assert ends[0] == ends[1] == ends[2]
    assert not [name for name in clones[0].git("ls-files").stdout.split() if "private" in name or ".cache" in name]

    monkeypatch.chdir(clones[0].root)
    (query,) = re.findall(r"```sql\n(.*?)```", (REPO / "docs/teams.md").read_text(), re.DOTALL)
    rows = {lesson: counts for lesson, *counts in duckdb.sql(query).fetchall()}
    assert rows["plan"] == [3, 6, 9, 0]
    assert rows["drain"] == [3, 6, 2, 1]


@pytest.fixture
def branches(tmp_path):
    """Runs `ours` and `theirs` on two branches of a workspace below the repository's top, and merges them."""
    origin = team.found(tmp_path, inside="my [shop]")
    place = team.Place(origin.root / "my [shop]")

    def merged(ours, theirs):
        for branch, work in (("theirs", theirs), ("ours", ours)):
            place.git(f"checkout -q -b {branch} main")
            work(place)
            team.commit(place)
        return place, place.git("merge --no-edit theirs", check=False).returncode

    return merged


def edited(name, old, new, outcome="outcome drain --success"):
    def work(place):
        place.write(name, place.read(name).replace(old, new))
        place.succeed("plan", 3, new)
        place.promote()
        place.scars(outcome)

    return work


def test_an_edit_beside_our_lines_merges(branches):
    lesson = "memory/lessons/drain.md"
    place, status = branches(
        edited(lesson, "active", "accepted", "outcome drain --failure"), edited(lesson, "medium", "low")
    )
    assert status == 0
    assert re.search(
        r"priority: low\nsuccess_rate: \S+ # so far\ntrigger_count: 1\nstatus: accepted", place.read(lesson)
    )
    assert json.loads(place.scars("log --lesson plan | stats"))["successes"] == 6


@pytest.mark.parametrize(
    ("name", "old"),
    [("memory/lessons/drain.md", "twice"), ("memory/MEMORY.md", "cents"), ("memory/MEMORY.md", "third")],
)
def test_peoples_conflicts_are_still_conflicts(branches, name, old):
    place, status = branches(edited(name, old, "mine"), edited(name, old, "yours"))
    assert status == 1
    assert re.search(r"<<<<<<< ours\n.*mine.*\n=======\n.*yours.*\n>>>>>>> theirs\n", place.read(name))
    assert place.git("diff --name-only --diff-filter=U").stdout.count("\n") == 1


def test_a_workspace_that_is_shared_only_later(tmp_path):
    origin = team.found(tmp_path, "init")
    clone = team.clone_of(origin, "north", "init")
    for place, outcome in ((origin, "success"), (clone, "failure")):
        place.scars(f"outcome drain --{outcome}")
        team.commit(place)
    team.take(clone, "../origin", "merge")
    assert clone.read("memory/lessons/drain.md").count("success_rate") == 1
    assert "events/" not in clone.git("ls-files").stdout

    # The clone took the counts in a file for history. Once the events behind them arrive, they still count once.
    origin.scars("outcome plan --success")
    team.commit(origin)
    team.take(clone, "../origin", "merge")
    for place in (origin, clone):
        place.scars("init --shared")
        team.commit(place)
    team.take(clone, "../origin", "merge")
    assert clone.records("log --lesson plan | stats")[0]["successes"] == 1
