"""Pipelines made by hand, with no more fields than a record must have."""

import os

import pytest

APPLY, PLAN = ({"action": "exec", "text": f"terraform {verb}"} for verb in ("apply", "plan"))
WORKED = {"ok": True}
CORRECTION = {"action": "prompt", "text": "No, never run terraform apply without a plan"}


@pytest.fixture
def lesson(project):
    add = "scars add --title 'Plan first' --keyword 'terraform apply' --priority high --check 'read the plan'"
    return project.run(add).stdout.strip()


def test_a_bare_match_is_completed_from_the_workspace(project, lesson):
    action = {"matches": [{"lesson": lesson, "score": 0.9, "why": "by hand", "priority": None}]}
    assert "read the plan" in project.run("scars rank | scars checklist", [action]).stdout


@pytest.mark.parametrize(
    ("reminder", "actions", "verdicts"),
    [
        ({}, [APPLY | WORKED], []),
        ({}, [APPLY, PLAN | WORKED], [True]),
        ({}, [APPLY, APPLY | WORKED], [False]),
        ({}, [APPLY, PLAN | WORKED, APPLY | WORKED], [True]),
        ({}, [PLAN | WORKED], []),
        ({}, [APPLY | WORKED, CORRECTION], [False]),
        ({}, [APPLY | WORKED, {"text": "No, use tabs, not spaces"}], []),
        ({"ref": "elsewhere"}, [APPLY | WORKED], []),
        ({"ref": "a1"}, [APPLY | WORKED | {"id": "a1"}], []),
        ({"ref": "a1", "pause": True}, [APPLY | WORKED | {"id": "a1"}], [False]),
        ({"ref": "a1", "pause": True}, [APPLY | WORKED, CORRECTION, APPLY | {"id": "a1"}, PLAN | WORKED], [True]),
    ],
)
def test_actions_with_no_time_and_no_session_are_judged_by_their_order(project, lesson, reminder, actions, verdicts):
    project.run("scars append", [{"type": "lesson.shown", "lesson": lesson, "session": "default", **reminder}])
    assert [event["success"] for event in project.records("scars judge", actions)] == verdicts


def test_add_tells_a_lesson_from_its_opposite(project):
    titles = ("Use tabs, not spaces", "use tabs not spaces", "Use spaces, not tabs")
    first, same, opposite = (project.run(f"scars add --title '{title}' --keyword indent").stdout for title in titles)
    assert first == same != opposite


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_an_error(project):
    done = project.run("scars scan rollback > /dev/full", check=False)
    assert (done.returncode, done.stderr) == (1, "scars: [Errno 28] No space left on device\n")
