"""After damage the rest still works, and `doctor` names it."""

import json

import pytest
from guarantees import damage

SHOWN = {"v": 1, "id": "x1", "ts": "2026-08-01T10:00:00Z", "type": "lesson.shown", "lesson": "plan", "session": "s1"}
BAD_LINES = {
    b'{"v":1,"id":"torn","ts":"2026-08': "torn or garbled",
    b"\0\xff\xfe garbage": "torn or garbled",
    json.dumps(SHOWN | {"session": "\ud83d"}).encode(): "torn or garbled",
    json.dumps(SHOWN | {"id": "x\0"}).encode(): "NUL",
    json.dumps(SHOWN | {"ts": "noon"}).encode(): "its ts is not a time",
    json.dumps(SHOWN | {"type": "memory.archived"}).encode(): "it lacks archive",
    json.dumps(SHOWN | {"v": 2, "pause": True}).encode(): "newer version",
}


@pytest.fixture
def counted(place):
    place.lesson("plan", "terraform apply", "Read the plan", "high")
    place.succeed("plan", 2)
    place.scars("apply")
    return place


def test_bad_lines_in_the_log(counted):
    for number, line in enumerate(BAD_LINES):
        counted.write(f"memory/events/2026-08.other{number}.jsonl", line)
    assert counted.before("terraform apply")["permissionDecision"] == "deny"
    counted.jobs("janitor")
    (folded,) = counted.records("log | stats")
    assert folded["successes"] == 2
    assert folded["trigger_count"] == 1  # the hook's own reminder, and none of the bad lines
    assert "trigger_count: 1\n" in counted.read("memory/lessons/plan.md")
    report = counted.attempt("doctor")
    assert report.returncode == 1
    for number, problem in enumerate(BAD_LINES.values()):
        assert any(f"other{number}.jsonl" in row and problem in row for row in report.stdout.split("\n")), problem


def test_a_log_file_replaced_from_a_backup(counted):
    backup = counted.files("*.jsonl")
    counted.succeed("plan", 5)
    counted.scars("apply")
    for name, data in backup.items():
        counted.write(name, data)
    counted.succeed("plan", 1, "later")
    assert counted.records("scan terraform apply")[0]["matches"][0]["successes"] == 3
    assert "was replaced" in counted.attempt("doctor").stdout


@pytest.mark.parametrize("start", [0, 4096, 3 * 4096])
def test_a_hook_answers_from_a_corrupt_cache(counted, start):
    damage.overwrite(counted, lambda data: data[:start] + b"\xa5" * (len(data) - start))
    assert "Read the plan" in counted.before("terraform apply")["permissionDecisionReason"]
    assert "corrupt" in counted.attempt("doctor").stdout


@pytest.mark.parametrize("start", [0, 4096, 3 * 4096])
def test_a_filter_that_meets_a_corrupt_cache_is_right_or_asks_to_be_run_again(counted, start):
    damage.overwrite(counted, lambda data: data[:start] + b"\xa5" * (len(data) - start))
    first = counted.attempt("scan terraform apply")
    assert "Read the plan" in first.stdout or "run this again" in first.stderr
    assert "Read the plan" in counted.scars("scan terraform apply")


def test_caches_in_ordinary_use_are_never_taken_for_damaged(counted):
    counted.told("terraform apply")
    counted.scars("init | add --personal --title Rest")
    assert "corrupt" not in counted.attempt("doctor").stdout
