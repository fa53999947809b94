"""One command in, and one out."""

import json
import os

import pytest

THEIRS = {
    "model": "opus",
    "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "x"}]}]},
}
FORCE_PUSH = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git push -f"}}


@pytest.fixture
def shop(make_project):
    made = make_project("my shop")
    made.run("git init -q")
    return made


@pytest.fixture
def settings(home):
    (home / ".codex").mkdir()
    (home / ".claude").mkdir()
    path = home / ".claude/settings.json"
    path.write_text(json.dumps(THEIRS, indent=2) + "\n")
    return path


def files_of(home):
    paths = (path for folder in (".claude", ".codex") for path in (home / folder).rglob("*"))
    return {path: path.is_file() and path.read_bytes() for path in paths}


def commands(settings, event):
    return [hook["command"] for group in json.loads(settings.read_text())["hooks"][event] for hook in group["hooks"]]


def test_it_leads_to_a_pause_is_safe_to_repeat_and_gives_the_settings_back(shop, home, settings):
    before = files_of(home)
    assert "/hooks" in shop.run("scars setup --yes").stdout.splitlines()[-1]
    assert (home / ".claude/skills/scars/SKILL.md").exists()
    shop.run("scars add --title 'Never force push' --keyword 'git push --force' --priority high")
    theirs, ours = commands(settings, "PreToolUse")
    assert theirs == "x"
    assert '"deny"' in shop.run(ours, [FORCE_PUSH | {"session_id": "s", "cwd": str(shop.root)}]).stdout

    registered = files_of(home)
    assert shop.run("scars setup --yes").stdout.count("up to date") == 2
    assert files_of(home) == registered

    shop.run("scars setup --remove --yes")
    assert files_of(home) == before
    assert len(shop.records("scars lessons")) == 1


def test_without_a_yes_nothing_changes(shop, home, settings):
    before = files_of(home)
    assert "add to ~/.claude/settings.json" in shop.run("scars setup --dry-run").stdout
    assert "--yes" in shop.run("scars setup", check=False).stderr
    assert files_of(home) == before
    assert os.listdir(shop.root) == [".git"]


def test_a_file_that_cannot_be_parsed_stays_and_the_other_hosts_go_ahead(shop, home, settings):
    settings.write_text('{"hooks": ')
    done = shop.run("scars setup --yes", check=False)
    assert done.returncode == 1 and "settings.json" in done.stderr
    assert settings.read_text() == '{"hooks": '
    assert (home / ".codex/hooks.json").exists()


def test_a_pasted_snippet_is_replaced_and_keeps_its_options(shop, settings):
    pasted = {"hooks": [{"type": "command", "command": "/old/bin/scars-hook claude --state-dir /var/scars"}]}
    settings.write_text(json.dumps({"hooks": {"PreToolUse": [pasted], "PostToolUse": [pasted]}}))
    shop.run("scars setup --yes")
    assert "/old/" not in settings.read_text()
    (ours,) = commands(settings, "PreToolUse")
    assert "--state-dir /var/scars" in ours


def test_settings_that_are_a_link_stay_one(shop, home, settings):
    settings.rename(home / "dotfile")
    settings.symlink_to(home / "dotfile")
    shop.run("scars setup --yes")
    assert settings.is_symlink() and "scars" in (home / "dotfile").read_text()


def test_the_project_is_the_repository_and_never_the_home_folder(shop, home, settings):
    shop.run("mkdir src && cd src && scars setup --yes && cd ~ && scars setup --yes")
    assert (shop.root / "memory-config.json").exists()
    assert not (home / "memory-config.json").exists()


def test_doctor_names_an_event_that_is_no_longer_registered(shop, settings):
    shop.run("scars setup --yes")
    registered = json.loads(settings.read_text())
    del registered["hooks"]["PreToolUse"]
    settings.write_text(json.dumps(registered))
    done = shop.run("scars doctor", check=False)
    assert done.returncode == 1 and "lacks PreToolUse" in done.stdout


def test_nothing_advises_setting_up_what_has_just_been_set_up(shop, settings):
    assert "scars setup" in shop.run("scars init && script -qec 'scars status' /dev/null").stdout
    shop.run("scars setup --yes")
    remedies = " ".join(finding.get("remedy") or "" for finding in shop.records("scars doctor || true"))
    status = shop.run("script -qec 'scars status' /dev/null").stdout
    for advice in (remedies, status):
        assert "scars setup" not in advice and "install-snippet" not in advice
