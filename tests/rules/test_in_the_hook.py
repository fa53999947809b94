"""Conditions that look at the disk, at git or at the transcript, through the real hook."""

import time

import pytest
from scripted_session import Session

COMMIT = "git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m start"


@pytest.fixture
def repository(make_project):
    made = make_project("shop")
    made.run(f"git init -q -b main && {COMMIT} && scars init")
    return made


def give(project, rule):
    project.write("memory/lessons/rule.md", f"---\nrule: {rule}\n---\n# Mind the rule\n")


def is_paused(project, path, content="x"):
    given = {"file_path": str(project.root / path), "content": content}
    return "permissionDecision" in project.hook("PreToolUse", tool_name="Write", tool_input=given)


def test_only_an_existing_migration_is_protected(project):
    give(project, "{before: edit, files: [db/migrations/*], existing: true}")
    project.write("db/migrations/1.sql", "a")
    assert not is_paused(project, "db/migrations/2.sql")
    assert is_paused(project, "db/migrations/1.sql")


def test_rewriting_a_file_adds_only_what_is_new(project):
    give(project, "{before: edit, adds: 'print\\('}")
    project.write("a.py", "print(1)\r\n")
    assert not is_paused(project, "a.py", "x = 2\nprint(1)\n")
    assert not is_paused(project, "memory/lessons/other.md", "never print(")
    assert is_paused(project, "a.py", "print(1)\nprint(2)\n")


def test_the_branch_is_the_one_where_the_call_acts(repository):
    give(repository, "{before: run, commands: [git commit], branch: [main]}")
    repository.run("git worktree add -q -b fix ../fix")
    assert not repository.before("git checkout -b topic && git commit")
    assert not repository.before("git -C ../fix commit")
    assert not repository.before("git commit", cwd=str(repository.root.parent / "fix"))
    assert repository.before("git commit")["permissionDecision"] == "deny"


def test_a_file_in_a_linked_worktree_is_the_projects(repository):
    give(repository, "{before: edit, files: [/gen/*]}")
    repository.run("git worktree add -q -b fix ../fix")
    assert not is_paused(repository, "../unrelated/gen/a.go")
    assert is_paused(repository, "../fix/gen/a.go")


def test_a_commit_waits_for_the_lint(project):
    give(project, "{before: run, commands: [git commit], unless_ran: [just lint]}")
    reasons = Session(project.root, "one", time.time()).turn("go", "edit:a", "git commit", "just lint", "git commit -a")
    assert [bool(reason) for reason in reasons] == [False, True, False, False]


def test_without_a_transcript_such_a_rule_only_advises(project):
    give(project, "{before: run, commands: [git commit], unless_ran: [just lint]}")
    assert list(project.before("git commit")) == ["hookEventName", "additionalContext"]


def test_gits_hook_sees_the_staged_text(repository):
    give(repository, "{before: edit, files: ['*.py'], adds: 'print\\('}")
    repository.write("a.py", "x = 1\n")
    repository.write("b.py", "print(1)\n")
    hook = "scars-hook git pre-commit 2>&1"
    assert "Mind the rule" not in repository.run(f"git add a.py && {hook}").stdout
    assert "Mind the rule" in repository.run(f"git add b.py && {hook}").stdout


def test_the_person_hears_once_of_a_malformed_rule(project):
    give(project, "{before: run, comands: [make]}")
    session = Session(project.root, "one", time.time())
    assert session.turn("go", "make") == [None]
    assert ["did you mean `commands`" in notice for notice in session.notices] == [True]
