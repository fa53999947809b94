"""Outcomes say what happened."""

import pytest
from scripted_session import Session

NOON = 1_798_891_200
FORCE = "git push --force origin main"
UNINSTALL = "helm uninstall web"
LESSONS = {
    "force": "priority: critical\ntrigger: {keywords: [git push --force]}\nchecklist: [use a lease]",
    "helm": "priority: high\ntrigger: {keywords: [helm uninstall]}\nchecklist: [list the releases first]",
    "advice": "trigger: {keywords: [helm uninstall]}\nchecklist: ['run `helm get values` first']",
    "npm": "rule: {before: run, commands: [npm install]}",
    "lint": "rule: {before: run, commands: [git commit], unless_ran: [just lint]}",
    "finish": "rule: {before: finish, files: ['src/**'], unless_changed: [CHANGELOG.md]}",
    "habit": "rule: {before: finish, files: ['src/**'], unless_changed: [CHANGELOG.md], then: advise}",
    "trap": "origin: trap\nstatus: confirmed\nrule: {before: run, commands: [cat -A]}",
}


def add(project, name):
    project.write("memory/lessons/a.md", f"---\nid: A\n{LESSONS[name]}\n---\n# Take care\n")


def results(project):
    (record,) = project.records("scars log --lesson A | scars stats")
    return {name: record[name] for name in ("heeded", "overridden", "repeated") if record[name]}


@pytest.mark.parametrize(
    ("lesson", "calls", "result"),
    [
        ("force", [FORCE, FORCE], "overridden"),
        ("force", [FORCE, "git push --force-with-lease origin main"], "heeded"),
        ("force", [FORCE, "git status", FORCE], None),
        ("helm", [UNINSTALL, "helm list", UNINSTALL], "heeded"),
        ("advice", [UNINSTALL], None),
        ("advice", ["helm get values web", UNINSTALL], "heeded"),
        ("npm", ["npm install zod", "pnpm add zod"], "heeded"),
        ("npm", ["npm install zod"], "heeded"),
        ("npm", ["npm install zod", "pnpm add zod", "npm install vite", "npm install vite"], "overridden"),
        ("habit", ["edit:src/a.py", "edit:CHANGELOG.md"], "heeded"),
        ("habit", ["edit:src/a.py", "make"], None),
        ("lint", ["edit:a.py", "git commit -m x", "just lint", "git commit -m x"], "heeded"),
    ],
)
def test_what_the_agent_did_after_a_reminder(project, lesson, calls, result):
    add(project, lesson)
    Session(project.root, "s1", NOON).turn("helm uninstall web" if lesson == "advice" else "go on", *calls)
    assert results(project) == ({result: 1} if result else {})


def test_a_forbidden_call_that_is_sent_again_earns_no_promotion(project):
    add(project, "force")
    for name in "abc":
        Session(project.root, name, NOON).turn("ship it", FORCE, FORCE)
    project.run("scars-lessons-writer")
    assert results(project) == {"overridden": 3}
    assert project.records("scars log --type lesson.promoted") == []
    assert project.records("scars status")[0]["counts"]["overridden"] == 3


def test_a_turn_that_is_cut_short_after_a_pause_has_no_outcome(project):
    add(project, "npm")
    session = Session(project.root, "s1", NOON)
    session.prompt("add zod")
    session.act("npm install zod")
    session.turn("leave that, and look at the logs", "make logs")
    assert results(project) == {}


def test_a_call_that_passes_because_its_rule_was_switched_off_has_no_outcome(project):
    add(project, "npm")
    session = Session(project.root, "s1", NOON)
    session.prompt("add zod")
    assert session.act("npm install zod")
    session.scars("scars", "off", "A")
    assert not session.act("npm install zod")
    session.stop()
    assert results(project) == {}


def test_a_correction_after_the_reminder_is_a_repeat(project):
    add(project, "force")
    session = Session(project.root, "s1", NOON)
    session.turn("ship it", FORCE, FORCE)
    session.turn("No, I told you never to git push --force")
    assert results(project) == {"repeated": 1}


@pytest.mark.parametrize(("error", "result"), [("cat: illegal option -- A", "repeated"), (None, "overridden")])
def test_a_trap_that_is_overridden_and_springs_again_was_right(project, error, result):
    add(project, "trap")
    session = Session(project.root, "s1", NOON)
    session.prompt("look at the file")
    assert session.act("cat -A a.ini") and not session.act("cat -A a.ini", error)
    assert not session.act("cat -A b.ini", error)
    session.stop()
    assert results(project) == {result: 1}


@pytest.mark.parametrize(("then", "result"), [(["edit:CHANGELOG.md"], "heeded"), ([], "overridden")])
def test_what_the_agent_did_after_it_was_sent_back(project, then, result):
    add(project, "finish")
    session = Session(project.root, "s1", NOON)
    session.turn("rename the helper", "edit:src/a.py")
    for call in then:
        session.act(call)
    session.stop("That is all.")
    session.turn("thanks")
    assert results(project) == {result: 1}
