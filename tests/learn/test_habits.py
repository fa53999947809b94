"""A follow-up that recurs across sessions becomes a habit."""

import pytest

from scars.notice.detect import detect

EDIT = {"action": "write", "target": "src/cart.py", "text": "x = 1", "ok": True}
FINISH = {"action": "other", "role": "agent", "finish": True, "text": "Done."}


def session(name, message, *answer, work=(EDIT,)):
    actions = [*work, FINISH, {"action": "prompt", "text": message}, *answer, FINISH]
    return [{"id": f"{name}-{at}", "session": name} | action for at, action in enumerate(actions)]


def ran(command):
    return {"action": "exec", "text": command, "ok": True}


def follow_ups(actions):
    return [event for event in detect(actions) if event["kind"] == "follow_up"]


def learn(project, *sessions):
    for actions in sessions:
        project.run("scars detect | scars append", actions)
        project.run("scars log --type trigger.detected | scars distill | scars append && scars apply")
    return [lesson for lesson in project.records("scars lessons") if lesson["origin"] == "habit"]


@pytest.mark.parametrize(
    ("message", "chore"),
    [
        ("does this need new tests?", "tests"),
        ("tests?", "tests"),
        ("commit and update the changelog", "changelog"),
        ("Nice. Is the README up to date?", "docs"),
        ("the linter is complaining", "checks"),
        ("the tests don't pass", "checks"),
        ("typecheck/build?", "checks"),
        ("src/a.go:33:20: string `text` has 5 occurrences (goconst)", "checks"),
        ("now review your changes", "review"),
        ("Brauchen wir dafür neue Tests?", "tests"),
        ("Bitte noch die Doku aktualisieren", "docs"),
        ("要不要补测试？", "tests"),
        ("更新一下文档", "docs"),
    ],
)
def test_a_chore_is_known_in_many_wordings(message, chore):
    assert [event["chore"] for event in follow_ups(session("a", message))] == [chore]


@pytest.mark.parametrize(
    "message",
    [
        "no need to add tests",
        "don't update the changelog",
        "why did you add tests for that",
        "check the review comments",
        "commit and push",
        "run the deploy script",
        "update it",
        "TypeError: x is null\n    at render (src/a.js:3:14)",
        "make the button blue",
        "look at tests/new_cart.py",
    ],
)
def test_other_messages_are_no_follow_up(message):
    assert follow_ups(session("a", message, ran("ls"))) == []


def test_a_request_before_any_edit_is_a_task():
    assert follow_ups(session("a", "add tests for the cart", work=())) == []


def test_an_order_whose_answer_leaves_the_machine_is_no_follow_up():
    assert follow_ups(session("a", "sync the bucket", ran("aws s3 sync . s3://b"))) == []
    assert follow_ups(session("a", "sync the locales", ran("make locales")))


def test_twice_in_one_session_is_no_habit_and_a_second_session_makes_one(project):
    assert learn(project, session("a", "add tests please"), session("a", "does it need tests?")) == []
    (habit,) = learn(project, session("b", "any tests for this?"))
    assert (habit["state"], habit["rule"]["then"]) == ("draft", "advise")
    assert habit["id"] in project.hook("SessionStart", "c", source="startup")["additionalContext"]
    assert len(learn(project, session("c", "tests?"))) == 1
    assert len(project.records("scars log --type lesson.repeated")) == 1


def test_accepting_makes_it_a_rule_on_the_check_that_the_agent_ran(project):
    answer = ran("git status"), ran("pnpm run lint --fix src 2>&1 | tail")
    (habit,) = learn(project, session("a", "lint is failing", *answer), session("b", "fix the lint errors", *answer))
    project.run(f"scars mark {habit['id']} accepted")
    (habit,) = learn(project)
    assert habit["rule"]["unless_ran"] == ["pnpm run lint"]
    assert "then" not in habit["rule"]


def test_a_rejected_habit_is_not_drafted_again(project):
    (habit,) = learn(project, session("a", "update the changelog"), session("b", "changelog?"))
    project.run(f"scars mark {habit['id']} rejected")
    assert [lesson["state"] for lesson in learn(project, session("c", "update the changelog"))] in ([], ["retired"])


def test_an_order_of_the_users_own_needs_three_sessions(project):
    build = ran("latexmk paper.tex")
    assert learn(project, session("a", "recompile", build), session("b", "please recompile the paper", build)) == []
    (habit,) = learn(project, session("c", "ok, recompile it", build))
    assert "recompile" in habit["title"]
