"""The plugin is a shim around the installed program."""

import json
from pathlib import Path

import pytest

PLUGIN = Path(__file__).parents[2] / "plugin"
FILES = {"claude": "hooks/hooks.json", "codex": "hooks/codex.json"}


def hooks_of(text):
    return json.loads(text)["hooks"]


def call(project, host, event, prefix="", **fields):
    command = hooks_of((PLUGIN / FILES[host]).read_text())[event][0]["hooks"][0]["command"]
    payload = {"hook_event_name": event, "session_id": prefix, "cwd": str(project.root), **fields}
    return project.run(f"export CLAUDE_PLUGIN_ROOT='{PLUGIN}' {prefix}; {command}", [payload]).stdout


@pytest.mark.parametrize("host", FILES)
def test_it_registers_what_the_snippet_does(project, host):
    def outline(hooks):
        return {
            event: [(group.get("matcher"), group["hooks"][0].get("async")) for group in groups]
            for event, groups in hooks.items()
        }

    snippet = project.run(f"scars install-snippet --provider {host}").stdout
    assert outline(hooks_of((PLUGIN / FILES[host]).read_text())) == outline(hooks_of(snippet))


@pytest.mark.parametrize("host", FILES)
def test_it_answers_unless_setup_has_registered_the_hook(project, host):
    project.run("scars add --title 'Never force push' --keyword 'git push --force' --priority high")
    push = {"tool_name": "Bash", "tool_input": {"command": "git push -f"}}
    assert '"deny"' in call(project, host, "PreToolUse", "RUN=1", **push)
    project.run(f"scars setup --yes --provider {host}")
    assert call(project, host, "PreToolUse", "RUN=2", **push) == ""


def test_without_the_program_it_says_so_at_the_start_and_blocks_nothing(project):
    assert "not installed" in json.loads(call(project, "claude", "SessionStart", "PATH=/usr/bin:/bin"))["systemMessage"]
    assert call(project, "claude", "Stop", "PATH=/usr/bin:/bin") == ""
