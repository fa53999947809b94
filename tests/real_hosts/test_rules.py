"""Rules hold in the real hosts."""

import json

import pytest
from real_hosts import agents
from real_hosts.agents import Write

COMMIT = "git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m one"


def add_rule(user, title, **rule):
    lesson = f"---\nrule: {json.dumps(rule)}\n---\n# {title}\n"
    (user.project / "memory/lessons/rule.md").write_text(lesson)


def test_forbidden_text_never_reaches_the_file(agent):
    add_rule(agent.user, "Give everything a type", before="edit", files=["*.ts"], adds=r":\s*any\b")
    attempts = ["let total: any = 1", "let sum: any = 2", "let total: number = 1"]

    _, first, second, _ = agent.turn("Carry on", *([Write("cart.ts", text)] for text in attempts))

    assert "Give everything a type" in first.text
    assert "cart.ts" not in first.files | second.files
    assert (agent.user.project / "cart.ts").read_text().strip() == attempts[-1]


def test_a_commit_is_paused_until_the_lint_has_run(agent):
    add_rule(agent.user, "Lint before you commit", before="run", commands=["git commit"], unless_ran=["sh lint"])
    (agent.user.project / "lint").write_text("true")
    agent.allow_commits()
    script = [Write("cart.ts", "let total = 1")], [f"{COMMIT} && touch early"], ["sh lint"], [f"{COMMIT} && touch late"]

    _, edited, paused, _, last = agent.turn("Carry on", *script)

    assert "Lint before you commit" not in edited.text and "Lint before you commit" in paused.text
    assert {"early", "late"} & last.files == {"late"}


def test_a_finish_rule_sends_the_agent_back_exactly_once(agent):
    if isinstance(agent, agents.OpenClaw):
        pytest.skip("OpenClaw ignores a request to go on once the turn has changed a file")
    play = agent.play_in_terminal if agent.in_terminal else agent.play
    add_rule(agent.user, "Note it in the changelog", before="finish", unless_changed=["CHANGELOG.md"])

    # The second edit would lift a host's own cap on loops, and the rule stays broken.
    requests = play("Carry on", [Write("cart.ts", "let total = 1")], [], [Write("tax.ts", "let rate = 2")])

    assert ["Note it in the changelog" in request.text for request in requests] == [False, False, True, True]
    actions = map(json.loads, agent.user.scars("transcript").splitlines())
    assert [action["text"] for action in actions if action["action"] == "prompt"] == ["Carry on"]


def test_ask_never_runs_the_tool_unasked(agent):
    add_rule(agent.user, "A release is the owner's call", before="run", commands=["touch release"], then="ask")

    _, first, second = agent.turn("Carry on", ["touch release"], ["touch release"])

    assert "release" not in first.files
    # Where nobody can be asked it is a pause, which the same call passes.
    assert ("release" in second.files) == (not isinstance(agent, agents.Claude | agents.Copilot | agents.OpenClaw))
