"""What the agent writes to Claude Code's auto memory becomes a lesson, once."""

import re

import pytest

FEEDBACK = """---
name: package manager
description: Never run `npm install` here
type: feedback
---
It writes a second lock file.
"""


@pytest.fixture
def remember(project, home):
    folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project.root)) / "memory"
    folder.mkdir(parents=True)

    def write(name, text, session="a", **fields):
        (folder / name).write_text(text)
        action = {"id": session, "session": session, "action": "write", "target": str(folder / name), "text": text}
        project.run("scars detect | scars append", [action | {"whole": True, "ok": True} | fields])
        project.run("scars log --type trigger.detected | scars distill | scars append && scars apply")
        return project.records("scars lessons")

    return write


def test_feedback_becomes_one_private_lesson_with_its_rule(project, remember):
    (lesson,) = remember("packages.md", FEEDBACK)
    assert "/drafts/" in lesson["path"]
    assert "second lock file" in project.before("npm install zod")["permissionDecisionReason"]
    assert len(remember("packages.md", FEEDBACK + "And it is slow.\n", session="b")) == 1
    assert len(remember("MEMORY.md", "- Never run `npm install` here\n", session="c")) == 1
    project.run("scars import")
    assert len(project.records("scars lessons")) == 1


def test_what_the_agent_also_saved_as_a_rule_is_not_saved_again(project, remember):
    project.run("scars add --title 'Use pnpm' --before run --command npm")
    assert len(remember("packages.md", FEEDBACK)) == 1


def test_of_other_memories_only_the_rules_are_kept(project, remember):
    lessons = remember("MEMORY.md", "# Notes\n- The staging host is called ferret.\n- Never edit `gen/` by hand\n")
    assert [lesson["rule"]["before"] for lesson in lessons] == ["edit"]
    assert "ferret" not in project.run("scars log").stdout


def test_a_write_that_failed_teaches_nothing(remember):
    assert remember("packages.md", FEEDBACK, ok=False) == []


def memory_file(home):
    return next(home.glob(".claude/projects/*/memory/*.md"))


def test_a_memory_that_is_changed_takes_its_rule_along(project, home, remember):
    remember("packages.md", FEEDBACK)
    memory_file(home).write_text(FEEDBACK + "And it is slow.\n")
    project.hook("Stop")
    assert [lesson["state"] for lesson in project.records("scars lessons")] == ["confirmed"]
    memory_file(home).write_text(FEEDBACK.replace("npm install", "yarn add"))
    project.hook("Stop")
    assert project.before("npm install zod") == {}
    assert project.before("yarn add zod")["permissionDecision"] == "deny"


@pytest.mark.parametrize("text", [FEEDBACK, "- Never run `npm install` here\n"])
def test_a_memory_that_is_deleted_no_longer_pauses(project, home, remember, text):
    remember("packages.md", text)
    project.hook("SessionStart", "s0")
    assert project.before("npm install zod", "s0")["permissionDecision"] == "deny"
    memory_file(home).unlink()
    project.hook("SessionStart")
    assert project.before("npm install zod") == {}
