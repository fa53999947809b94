"""A workspace that version 0.1.0 wrote opens whole, and moves its private state by itself, also through a kill."""

import itertools
import json
import subprocess
from subprocess import PIPE

import pytest
from conftest import REPO
from guarantees import forked, repository
from guarantees.place import Place
from guarantees.repository import RISKY
from guarantees.team import commit, dirt

OLD = json.loads((REPO / "tests/fixtures/workspace-0.1.0.json").read_text())


def unpack(folder, home):
    place = repository.start(folder)
    for name, text in OLD["files"].items():
        place.write(name, text)
    place.write("memory/.cache/log-0a1b2c3d.sqlite", "an old cache")
    place.git("config merge.scars.driver 'scars merge-file %O %A %B %P'")
    commit(place)
    row = {"root": str(place.root), "writer": OLD["writer"], "trusted": True}
    Place(home).write(".local/share/scars/workspaces.jsonl", "\n" + json.dumps(row))
    return place


@pytest.fixture
def old(tmp_path, home, monkeypatch):
    monkeypatch.setenv("SCARS_NOW", "2026-05-29T12:00:00Z")
    return unpack(tmp_path / "shop", home)


def old_ids(place):
    return sorted(event["id"] for event in place.records("log") if event["id"] in OLD["event_ids"])


def test_the_first_hook_call_moves_it_and_answers(old):
    assert old.pauses(RISKY, "new")
    assert dirt(old) == ""
    assert [name for name in old.files() if "private" in name or "/.local/" in name or "/.cache/" in name] == []
    assert "scars" not in old.read(".git/config") + old.read(".git/info/attributes")
    old.git("checkout -q old")
    assert dirt(old) == ""
    assert old_ids(old) == OLD["event_ids"]


def test_counts_lessons_tombstones_and_pending_changes_are_all_there(old):
    counts = ("lesson", "trigger_count", "successes", "failures", "first_seen", "last_seen", "level")
    for then, now in zip(OLD["stats"], old.records("log | stats"), strict=True):
        assert [now[name] for name in counts] == [then[name] for name in counts]
    assert len(old.records("lessons")) >= 1
    old.scars("append", [{"type": "my.note", "text": "About Project Nightjar"}])
    assert "Nightjar" not in old.scars("log")
    old.scars("apply")
    assert "Still to be written down" in old.read("memory/2026-05-29.md")
    old.scars("restore --all")
    assert "Invoices wait" in old.read("memory/MEMORY.md")


def test_its_drafts_come_back_after_git_clean(old):
    old.notice()
    drafts = old.files("memory/lessons/*/*.md")
    old.git("clean -fdxq")
    old.notice("s2")
    assert len(drafts) == 2
    assert old.files("memory/lessons/*/*.md").keys() == drafts.keys()


def test_a_kill_at_any_step_loses_nothing(tmp_path, home):
    for step in itertools.count():
        place = unpack(tmp_path / f"shop{step}", home)
        finished = place.attempt("log", prepare=forked.die_at(step)).returncode == 0
        assert old_ids(place) == OLD["event_ids"], f"after a kill at step {step}"
        assert dirt(place) == ""
        assert not list(place.root.glob("memory/events/*-private.jsonl"))
        if finished:
            break
    assert step > 10
    assert place.pauses(RISKY, "new")


def test_an_upgrade_on_a_branch_older_than_init_ends_the_leak(old):
    old.git("checkout -q old")
    assert dirt(old) == "?? memory/\n"
    old.before("git add -A")
    assert dirt(old) == ""
    old.git("checkout -q main")
    old.jobs("janitor")
    assert old_ids(old) == OLD["event_ids"]


def test_hooks_that_start_together_all_answer(old):
    hooks = [subprocess.Popen(["scars-hook", "claude"], stdin=PIPE, stdout=PIPE, text=True) for _ in range(4)]
    for number, hook in enumerate(hooks):
        call = old.payload("PreToolUse", f"new{number}", tool_name="Bash", tool_input={"command": RISKY})
        hook.stdin.write(json.dumps(call))
        hook.stdin.close()
    assert all("Run terraform plan first" in hook.stdout.read() for hook in hooks)
    assert [hook.wait() for hook in hooks] == [0] * 4
    assert old_ids(old) == OLD["event_ids"]


def test_one_that_moved_before_the_upgrade_is_whole_after_init(old):
    moved = repository.moved(old, "renamed")
    assert "run `scars init`" in moved.notice()
    moved.scars("init")
    assert old_ids(moved) == OLD["event_ids"]
    assert "Still to be written down" in moved.read("memory/2026-05-29.md")


def test_a_strangers_clone_with_such_state_is_left_alone(old, tmp_path):
    old.git("add -f memory/.local memory/events")
    commit(old)
    old.git(f"clone -q . {tmp_path}/theirs")
    clone = Place(tmp_path / "theirs")
    assert clone.before(RISKY) == {}
    assert not (clone.root / ".git/scars").exists()


def test_git_init_after_scars_init(place):
    place.lesson("plan", RISKY, priority="high")
    assert place.pauses(RISKY)
    place.git("init -q")
    assert not place.pauses(RISKY)
    assert place.pauses(RISKY, "s2")
    assert not (place.root / "memory/events").exists()
