"""Copilot CLI also runs the hooks in a project's Claude Code settings."""

import pytest
from real_hosts import agents
from real_hosts.agents import Write
from real_hosts.test_rules import add_rule


@pytest.mark.parametrize("has_own_hook", [True, False])
def test_copilot_with_claude_codes_hook_is_answered_once(has_own_hook, user, model):
    copilot = agents.Copilot(user, model)
    user.scars("install-snippet", "--provider", "claude", "--out", ".claude/settings.json")
    if not has_own_hook:
        (user.home / ".copilot/hooks/scars.json").unlink()
    add_rule(user, "Give everything a type", before="edit", adds=r":\s*any\b")

    _, paused = copilot.turn("Carry on", [Write("cart.ts", "let total: any = 1")])

    assert paused.text.count("Give everything a type") == 1 and "cart.ts" not in paused.files
    assert user.scars("log", "--type", "lesson.shown").count("\n") == 1
    assert '"claude"' not in user.scars("log", "--type", "host.called")
