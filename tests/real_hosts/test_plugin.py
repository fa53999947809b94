"""The repository as a marketplace."""

import shutil
from pathlib import Path

import pytest
from real_hosts import agents

REPO = Path(__file__).parents[2]
INSTALL = {agents.Claude: ("claude", "install"), agents.Codex: ("codex", "add")}


@pytest.mark.parametrize("kind", INSTALL, ids=lambda kind: kind.__name__)
def test_the_hook_acts_once_with_the_plugin_and_setup_and_with_the_plugin_alone(kind, user, model):
    host, install = INSTALL[kind]
    agent = kind(user, model)
    marketplace = user.home / "marketplace"
    for folder in (".claude-plugin", "plugin"):
        shutil.copytree(REPO / folder, marketplace / folder)
    user.env["PATH"] += f":{user.tools}"
    if kind is agents.Codex:
        settings = user.home / ".codex/config.toml"
        settings.write_text(settings.read_text().replace("plugins = false, ", ""))
    user.run(host, "plugin", "marketplace", "add", marketplace)
    user.run(host, "plugin", install, "scars@scars")
    user.scars("add", "--title", "Never touch the oven", "--before", "run", "--command", "touch oven")

    for sessions in (1, 2):
        _, paused = agent.turn("Carry on", ["touch oven"])
        assert "Never touch the oven" in paused.text and "oven" not in paused.files
        assert user.scars("log", "--type", "lesson.shown").count('"pause":true') == sessions
        user.scars("setup", "--remove", "--yes")
