"""Clones that edited no lesson merge with no driver and no conflict, and nothing unattended dirties a tree."""

import json
import re

import duckdb
import pytest
from conftest import REPO
from guarantees import team


@pytest.mark.parametrize(("init", "inside"), [("init --shared", "."), ("init --shared", "my [shop]"), ("init", ".")])
def test_clones_merge_on_a_forge_and_stay_clean(tmp_path, monkeypatch, init, inside):
    origin = team.found(tmp_path, init, inside)
    clones = [team.clone_of(origin, name, init, inside) for name in team.NAMES]
    for number, clone in enumerate(clones):
        team.work_apart(clone, number, monkeypatch)
    forge = team.merge_on_forge(origin, team.NAMES)
    for clone, how in zip(clones, ("merge", "rebase", "merge"), strict=True):
        team.take(clone, forge.root, how)
        clone.jobs()
        clone.scars("apply")
        assert team.dirt(clone) == ""
    assert "private" not in forge.git("ls-files").stdout
    if "--shared" not in init:
        assert "events/" not in forge.git("ls-files").stdout
        return
    ends = [clone.records("log | stats") for clone in clones]
    assert ends[0] == ends[1] == ends[2]
    assert {row["lesson"]: row["successes"] for row in ends[0]}["plan"] == 9
    ids = [event["id"] for event in clones[0].records("log --type lesson.outcome")]
    assert len(ids) == len(set(ids))

    monkeypatch.chdir(clones[0].root)
    (query,) = re.findall(r"```sql\n(.*?)```", (REPO / "docs/teams.md").read_text(), re.DOTALL)
    rows = {lesson: counts for lesson, *counts in duckdb.sql(query).fetchall()}
    assert rows["plan"] == [3, 6, 9, 0]
    assert rows["drain"] == [3, 6, 2, 1]


@pytest.fixture
def clone(tmp_path):
    return team.clone_of(team.found(tmp_path), "north")


def test_one_clone_shares_on_two_branches_and_they_merge(clone):
    for branch in ("left", "right"):
        clone.git(f"checkout -q -b {branch} main")
        for prefix in ("a", "b"):
            clone.succeed("plan", 2, branch + prefix)
            clone.scars("apply")
        assert team.dirt(clone).count("events/") == 1
        team.commit(clone)
    clone.git("merge --no-edit left")
    reader = team.clone_of(clone, "reader")
    assert reader.records("log --lesson plan | stats")[0]["successes"] == 8


def test_a_pause_survives_a_stash_and_blocks_no_rebase(clone):
    assert clone.pauses("terraform apply")
    assert team.dirt(clone) == ""
    clone.git("stash -u")
    clone.git("checkout -q -b other HEAD~1")
    assert not clone.pauses("terraform apply")


def test_a_job_leaves_tracked_files_to_a_typed_command_and_doctor_says_so(clone, monkeypatch):
    monkeypatch.setenv("SCARS_NOW", "2026-09-01T12:00:00Z")
    clone.succeed("plan", 3)
    clone.jobs()
    assert team.dirt(clone) == ""
    report = clone.attempt("doctor").stdout
    assert "scars expire | scars append" in report
    assert "scars promote" in report
    clone.promote()
    clone.scars("expire | append | apply")
    assert "(plan)" in clone.read("memory/MEMORY.md")
    assert "garage" not in clone.read("memory/MEMORY.md")


@pytest.mark.parametrize("why", ["no remote", "asked for"])
def test_jobs_edit_tracked_files_for_one_who_works_alone_or_asks(tmp_path, monkeypatch, why):
    place = team.found(tmp_path, "init")
    if why == "asked for":
        place = team.clone_of(place, "north", "init")
        place.write("memory-config.json", json.dumps({"memory": {"jobs_edit_tracked_files": True}}))
    monkeypatch.setenv("SCARS_NOW", "2026-09-01T12:00:00Z")
    place.succeed("plan", 3)
    place.jobs()
    assert "(plan)" in place.read("memory/MEMORY.md")
    assert "garage" not in place.read("memory/MEMORY.md")


def test_a_teammates_promotion_stays_when_counts_are_not_shared(tmp_path):
    origin = team.found(tmp_path, "init")
    clone = team.clone_of(origin, "north", "init")
    origin.succeed("plan", 3)
    origin.promote()
    team.commit(origin)
    team.take(clone, origin.root, "merge")
    clone.succeed("north", 3)
    clone.promote()
    team.commit(clone)
    team.take(origin, clone.root, "merge")
    origin.scars("apply")
    assert team.dirt(origin) == ""
    assert re.findall(r"\((\w+)\)", origin.read("memory/MEMORY.md")) == ["north", "plan"]


def test_a_workspace_that_is_shared_only_later(tmp_path):
    origin = team.found(tmp_path, "init")
    clone = team.clone_of(origin, "north", "init")
    origin.scars("outcome plan --success")
    assert team.dirt(origin) == ""
    origin.scars("init --shared")
    team.commit(origin)
    team.take(clone, origin.root, "merge")
    assert clone.records("log --lesson plan | stats")[0]["successes"] == 1
