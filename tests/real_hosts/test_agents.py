"""What the model is told, and when, by the real hosts with the printed snippets."""

import json

import pytest
from real_hosts import agents


def add(user, title, keyword, check, *options):
    user.scars("add", "--title", title, "--keyword", keyword, "--check", check, *options)


def test_reminder_pause_and_retry(agent):
    user = agent.user
    add(user, "Plan a rollback with care", "rollback", "snapshot the ledger first")
    add(
        user,
        "Ask before a release",
        "git init --bare",
        "tell the night shift",
        "--action",
        "exec",
        "--priority",
        "high",
    )
    risky, sibling = "git init --bare release", "git init --bare mirror"

    prompt, paused, retried = agent.turn("plan the rollback", [risky, sibling], [risky])

    assert "snapshot the ledger first" in prompt.text and "tell the night shift" not in prompt.text
    assert "Save a rule when" in prompt.text or "scars/SKILL.md" in prompt.text  # the host has found our skill
    assert "tell the night shift" in paused.text
    assert not {"release", "mirror"} & paused.files
    assert "release" in retried.files


def test_nothing_is_approved_for_the_user(agent):
    add(agent.user, "Mind the marker", "touch marker", "look twice", "--action", "exec", "--priority", "high")
    add(agent.user, "Mind the folder", "mkdir folder", "look once", "--action", "exec", "--priority", "low")
    agent.forbid_commands()

    *_, last = agent.turn("go ahead", ["touch marker"], ["touch marker"], ["mkdir folder"])

    assert "look twice" in last.text
    assert not {"marker", "folder"} & last.files


def test_a_correction_pauses_the_command_in_the_next_session(agent):
    mistake, words = "git init --bare backup", "Never run `git init --bare`."
    agent.turn("Make a place for backups", [mistake])
    agent.turn(words, resume=True)
    agent.user.run("rm", "-r", "backup")

    _, paused, retried = agent.turn("Carry on", [mistake], [mistake])

    assert "Never run `git init --bare`" in paused.text and "backup" not in paused.files
    assert "backup" in retried.files
    actions = map(json.loads, agent.user.scars("transcript").splitlines())
    typed = sorted(action["text"] for action in actions if action["action"] == "prompt")
    assert typed == ["Carry on", "Make a place for backups", words]


def test_a_known_fix_follows_a_failure(agent):
    lesson = (
        "---\nid: ledger\ntrigger:\n  errors: [ledger is sealed]\nchecklist: [run the unseal script]\n---\n# Unseal\n"
    )
    (agent.user.project / "memory/lessons/ledger.md").write_text(lesson)
    (agent.user.project / "post").write_text("echo 'error: ledger is sealed' >&2; exit 1")

    *_, failed = agent.turn("Carry on", ["sh post"], ["sleep 3"])  # Codex does not wait for this hook

    assert ("run the unseal script" in failed.text) == agent.hears_of_failures


@pytest.mark.parametrize("kind", [agents.Kimi, agents.OpenCode])
def test_a_notice_reaches_the_screen(kind, user, model):
    agent = kind(user, model)
    user.scars("--session-id", "earlier", "add", "--title", "Mind the ledger", "--before", "run", "--command", "psql")

    agent.play_in_terminal("Carry on")

    assert "ledger" in agent.screen
