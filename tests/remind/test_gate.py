"""When a rule pauses, asks or sends the agent back, through the real hook."""

import json

import pytest
from scripted_session import Session

NOON = 1_798_891_200
NO_NPM = "{before: run, commands: [npm install]}"
CHANGELOG = "{before: finish, files: ['src/**'], unless_changed: [CHANGELOG.md]}"


def add_rule(project, rule, name="R1", more=""):
    project.write(f"memory/lessons/{name}.md", f"---\nid: {name}\nrule: {rule}\n{more}---\n# Mind {name}\n")


@pytest.fixture
def session(project):
    return Session(project.root, "s1", NOON)


def paused(session, *calls):
    return [bool(session.act(call)) for call in calls]


def counts(project, *names):
    (record,) = project.records("scars log | scars stats")
    return [record[name] for name in names]


def test_a_rule_pauses_each_time_it_is_broken_anew_and_the_retry_passes(project, session):
    add_rule(project, NO_NPM)
    zod, vite = "npm install zod", "npm install vite"
    assert paused(session, zod, zod, zod, vite, zod, vite) == [True, False, True, True, False, False]
    assert counts(project, "pauses", "overridden", "successes") == [3, 1, 0]


def test_a_call_is_no_retry_once_the_agent_has_done_something_else(project, session):
    add_rule(project, NO_NPM)
    assert paused(session, "npm install zod", "pnpm add zod", "npm install zod") == [True, False, True]
    assert counts(project, "overridden") == [0]
    assert paused(session, "git status", "cat package.json", "npm install zod") == [False, False, False]


def test_other_text_for_a_protected_file_is_another_call(project):
    add_rule(project, "{before: edit, files: ['gen/*']}")

    def write(content):
        given = {"file_path": str(project.root / "gen/api.ts"), "content": content}
        return bool(project.hook("PreToolUse", tool_name="Write", tool_input=given))

    assert [write("a"), write("b"), write("b")] == [True, True, False]


def test_a_hook_that_is_registered_twice_lets_the_retry_pass(project):
    add_rule(project, NO_NPM)
    replies = [project.before("npm install zod", tool_use_id=name) for name in ("t1", "t1", "t2", "t2", "t3")]
    assert list(map(bool, replies)) == [True, False, False, False, True]


@pytest.mark.parametrize("lesson", [f"rule: {NO_NPM}", "priority: critical\ntrigger: {keywords: [npm install]}"])
def test_a_retry_passes_after_the_clock_has_stepped_back(project, session, lesson):
    project.write("memory/lessons/a.md", f"---\n{lesson}\n---\n# Use pnpm\n")
    session.hook("SessionStart", source="compact")
    session.clock -= 3600
    assert session.act("npm install zod")
    session.clock -= 600
    assert not session.act("npm install zod")


def test_nested_workspaces_do_not_pause_a_call_by_turns(project, make_project):
    inner = make_project("project/api")
    inner.run("scars init")
    add_rule(project, NO_NPM)
    add_rule(inner, "{before: run, commands: [npm]}", "R2")
    calls = ["npm install zod", "npm test", "npm install zod"]
    assert [bool(inner.before(call)) for call in calls] == [True, True, False]


def test_ask_goes_to_the_person_every_time_and_is_a_pause_where_the_host_cannot_ask(project):
    add_rule(project, "{before: run, commands: [git push], then: ask}")
    assert [project.before("git push")["permissionDecision"] for _ in range(3)] == ["ask"] * 3
    on_codex = [project.before("git push", "s2", provider="codex").get("permissionDecision") for _ in range(2)]
    assert on_codex == ["deny", None]


def test_the_retry_of_a_call_that_breaks_two_rules_is_still_asked_about(project):
    add_rule(project, "{before: run, commands: [git push], then: ask}")
    add_rule(project, "{before: run, commands: [git push --force]}", "R2")
    assert [project.before("git push -f")["permissionDecision"] for _ in range(2)] == ["deny", "ask"]


def test_advice_from_a_rule_comes_once_a_session_and_waits_for_no_cooldown(project):
    add_rule(project, "{before: run, commands: [npm install], then: advise}")
    add_rule(project, "{before: run, commands: [git push], then: advise}", "R2")
    told = [project.before(call).get("additionalContext", "") for call in ("npm install a", "git push", "git push -u")]
    assert "[R1]" in told[0] and "[R2]" in told[1] and not told[2]


def test_the_agent_is_sent_back_once_a_turn_whatever_the_host_says(project, session):
    add_rule(project, CHANGELOG)
    session.prompt("rename the helper")
    session.act("edit:src/a.py")
    assert "Mind R1" in session.stop()
    session.act("edit:src/b.py")
    session.hook("SessionStart", source="compact")
    assert session.stop() is None  # this host never sets stop_hook_active
    session.prompt("now the other one")
    session.act("edit:src/c.py")
    assert "Mind R1" in session.stop()


def test_a_finish_rule_that_only_advises_speaks_at_the_first_edit_that_it_is_about(project, session):
    add_rule(project, CHANGELOG.replace("]}", "], then: advise}"))
    session.prompt("rename the helper")
    told = []
    for file in ("README.md", "src/a.py", "src/b.py"):
        assert not session.act(f"edit:{file}")
        told.append("Mind R1" in json.dumps(session.reply))
    assert told == [False, True, False]
    assert session.stop() is None


@pytest.mark.parametrize(("origin", "still_pauses"), [("", True), ("origin: correction\nstatus: confirmed\n", False)])
def test_a_mostly_overridden_rule_goes_to_review_and_stops_pausing_if_scars_made_it(project, origin, still_pauses):
    add_rule(project, NO_NPM, more=origin)
    for name in "abc":
        assert paused(Session(project.root, name, NOON), "npm install zod", "npm install zod") == [True, False]
    (item,) = project.records("scars review")
    assert item["overridden"] == 3 and "overridden" in item["detail"]

    later = Session(project.root, "d", NOON + 900)
    assert bool(later.turn("add zod", "npm install zod")[0]) is still_pauses
    assert any("no longer pauses" in notice for notice in later.notices) is not still_pauses
    project.run("scars mark R1 accepted")
    assert project.records("scars review") == []
    assert Session(project.root, "e", NOON + 1800).act("npm install zod")


def test_show_and_log_name_the_paused_call_and_the_next_and_the_shareable_log_does_not(project, session):
    add_rule(project, NO_NPM)
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    session.turn("add zod", f"NPM_TOKEN={token} npm install zod", "pnpm add zod")
    story = " | ".join(f"{step['what']}: {step['detail']}" for step in project.records("scars show R1")[0]["story"])
    assert "npm install zod`" in story and "went on with `pnpm add zod`" in story and "heeded" in story
    log = project.run("scars log").stdout
    assert "npm install zod" in log and token not in log
    shareable = [path for path in project.root.rglob("events/*.jsonl") if "private" not in path.name]
    assert shareable and not any("zod" in path.read_text() for path in shareable)
