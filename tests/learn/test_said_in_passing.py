"""What a sentence demands, and when a ban that had no cue gives way, through the real hook."""

import pytest
from scripted_session import Session

from scars.notice.giving_way import gives_way
from scars.notice.plain.reader import rules_in

NOON = 1798804800
EACH, ANY = [["just lint"], ["just test"]], [["just lint", "just test"]]


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("Always run `just lint` and `just test` before committing", EACH),
        ("Before committing, run `just lint` and then run `just test`", EACH),
        ("Run `cd web && just lint && just test` before pushing", EACH),
        ("Run `just fmt`, `just lint`, and `just test` before committing", [["just fmt"], *EACH]),
        ("Never commit without running `just lint` and `just test`", EACH),
        ("Führe vor jedem Commit `just lint` und `just test` aus", EACH),
        ("提交前运行 `just lint` 和 `just test`", EACH),
        ("Always run `just lint` or `just test` before committing", ANY),
        ("Before committing: `just lint`, `just test`", ANY),
        ("Run `just lint` and fix what it finds before committing", [["just lint"]]),
    ],
)
def test_steps_joined_by_and_are_each_due(words, steps):
    assert [rule["unless_ran"] for rule in rules_in(words)] == steps


def test_one_pause_names_all_missing_steps(project):
    Session(project.root, "a", NOON).turn("Always run `just lint` and `just test` before committing")
    later = Session(project.root, "b", NOON + 3600)
    _, both, _, one, _, none = later.turn(
        "go on", "edit:a.py", "git commit -am a", "just lint", "git commit -am b", "just test", "git commit -am c"
    )
    assert "edit: just lint" in both and "edit: just test" in both and both.count("The user said") == 1
    assert "edit: just test" in one and "edit: just lint" not in one
    assert none is None


@pytest.mark.parametrize(
    ("ban", "request_", "call"),
    [
        ("don't run pytest", "ok now run pytest", "pytest -q"),
        ("don't edit src/api.ts", "fix the typo in api.ts", "edit:src/api.ts"),
    ],
)
def test_a_bare_ban_rests_while_the_user_asks_for_that_very_thing(project, ban, request_, call):
    Session(project.root, "a", NOON).turn(ban)
    later = Session(project.root, "b", NOON + 3600)
    assert later.turn(request_, call) == [None]
    assert later.turn("go on", call) != [None]


@pytest.mark.parametrize(
    "words", ["don't run pytest yet", "don't edit src/api.ts for now", "fix the form but don't run pytest"]
)
def test_a_ban_about_now_leaves_nothing(project, words):
    Session(project.root, "a", NOON).turn(words)
    assert project.records("scars lessons") == []


@pytest.mark.parametrize(
    ("ban", "message", "rests"),
    [
        ("don't run pytest", "Can you run `pytest`?", True),
        ("don't run pytest", "fix it and then run pytest", True),
        ("don't run pytest", "现在运行 pytest", True),
        ("don't run pytest", "why did you run pytest?", False),
        ("don't run pytest", "you ran pytest again", False),
        ("don't run pytest", "I said don't run pytest", False),
        ("don't run pytest", "run tox instead of pytest", False),
        ("don't run pytest", "use tox, not pytest", False),
        ("don't run pytest", "yes", False),
        ("never run pytest", "run pytest", False),
    ],
)
def test_only_an_order_lifts_it_and_only_without_a_cue(ban, message, rests):
    lesson = {"title": ban, "checklist": [], "rule": rules_in(ban)[0]}
    assert gives_way(lesson, "", lambda: message) is rests
