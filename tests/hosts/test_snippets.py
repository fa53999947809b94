"""The printed snippets, run as they are from an install under `my tools/`."""

import json
import os
import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from hosts import sessions
from hosts.sessions import START

from scars import hosts
from scars.hosts.codex.trust import untrusted_hooks
from scars.hosts.launch import Launch
from scars.workspace.defaults import DEFAULTS

PROMPT = {"hook_event_name": "UserPromptSubmit", "session_id": "s1", "prompt": "plan the rollback"}


@pytest.fixture
def scars(tmp_path):
    tools = tmp_path / "my tools' 100%"
    tools.mkdir()
    for name in ("scars", "scars-hook"):
        (tools / name).symlink_to(Path(sys.executable).parent / name)
    return shlex.quote(str(tools / "scars"))


def add_lesson(project, name, trigger):
    project.write(
        f"memory/lessons/{name}.md", f"---\ntrigger:\n  {trigger}\nchecklist: [mind the {name}]\n---\n# {name}\n"
    )


@pytest.mark.parametrize("provider", ["claude", "codex", "kimi"])
def test_hook_lines_run(provider, project, scars):
    add_lesson(project, "ledger", "keywords: [rollback]")
    text = project.run(f"{scars} install-snippet --provider {provider}").stdout
    if provider == "kimi":
        handler = tomllib.loads(text)["hooks"][0]
    else:
        handler = json.loads(text)["hooks"]["UserPromptSubmit"][0]["hooks"][0]
    assert "my tools" in handler["command"]
    assert "mind the ledger" in project.run(handler["command"], [PROMPT | {"cwd": str(project.root)}]).stdout


def test_agy_line_reminds_and_learns(project, scars, home):
    add_lesson(project, "ledger", "keywords: [rollback]")
    sessions.agy(home, project.root, "old", ["Add d3", ("npm install d3", 0, ""), "No, don't use npm here, use pnpm"])
    payload = {"conversationId": "new", "workspacePaths": [str(project.root)]}
    payload["transcriptPath"] = str(sessions.agy(home, project.root, "new", ["plan the rollback"]))
    hooks = json.loads(project.run(f"{scars} install-snippet --provider agy").stdout)["scars"]
    assert list(hooks) == ["PreInvocation", "Stop"]
    (reply,) = project.records(hooks["PreInvocation"][0]["command"], [payload])
    assert "mind the ledger" in reply["injectSteps"][0]["ephemeralMessage"]
    assert len(project.records("scars log --type lesson.recorded")) == 1


def test_claude_events_and_the_config_are_honoured(project):
    config = project.write("hooker.toml", '[providers.claude]\nevents = ["SessionStart"]\n')
    hooks = json.loads(project.run("scars install-snippet --provider claude --config hooker.toml").stdout)["hooks"]
    assert list(hooks) == ["SessionStart"]
    assert shlex.split(hooks["SessionStart"][0]["hooks"][0]["command"]).count(str(config)) == 2


def test_out_never_overwrites(project):
    kept = project.write("hooks/pre-push", "mine")
    for words in ("claude --out hooks/pre-push", "git --out hooks"):
        assert "exists" in project.run(f"scars install-snippet --provider {words}", check=False).stderr
    assert [(path, path.read_text()) for path in kept.parent.iterdir()] == [(kept, "mine")]


def test_cron_lines_survive_spaces_and_percent_signs(make_project, scars, tmp_path):
    project = make_project("my shop 5%")
    job = next(tmp_path.glob("my tools*")) / "scars-janitor"
    job.write_text('#!/bin/sh\nprintf "%s\\n" "$CODEX_HOME" "$@"')
    job.chmod(0o755)
    lines = project.run(
        f"scars init >&2; CODEX_HOME='/a b' {scars} install-snippet --provider cron"
    ).stdout.splitlines()
    assert [" ".join(line.split()[:5]) for line in lines] == ["30 */4 * * *", "0 21 * * *", "0 3 * * *", "0 4 * * 0"]
    command = lines[2].split(" ", 5)[5]
    assert not re.search(r"(?<!\\)%", command)
    for line in (command, command.replace("\\%", "%")):  # in a shell, and as cron hands it on
        assert project.run(line).stdout.splitlines() == ["/a b", "--root", str(project.root)]


def test_the_skill_is_valid_and_its_commands_work(project):
    project.run("scars install-snippet --provider skill --out skills/scars")
    text = (project.root / "skills/scars/SKILL.md").read_text()
    assert yaml.safe_load(text.split("---")[1])["name"] == "scars"
    for script in re.findall(r"```sh\n(.*?)```", text, re.DOTALL):
        project.run(f"set -e\n{script}")


def moved(project, provider):
    """The registered commands, as they are once the package has gone from its place."""
    (part,) = hosts.setup_of(provider, Launch(), DEFAULTS).parts
    text = project.run(f"scars install-snippet --provider {provider}").stdout
    return [command.replace("/start.py", "/gone.py") for command in part.commands_in(text)]


def test_the_hook_still_answers_once_the_package_has_moved(project):
    add_lesson(project, "ledger", "keywords: [rollback]")
    done = project.run(moved(project, "claude")[0], [PROMPT | {"cwd": str(project.root)}])
    assert (done.stdout.count("mind the ledger"), done.stderr) == (1, "")


@pytest.mark.parametrize("provider", ["claude", "codex", "kimi", "agy", "gemini", "copilot", "cursor"])
def test_a_hook_whose_program_is_gone_says_nothing_and_succeeds(provider, project):
    for command in set(moved(project, provider)):
        for gone in (command, command.replace("/python", "/gone")):
            done = project.run(shlex.join(["sh", "-c", gone.replace("/scars-hook", "/gone")]), [PROMPT])
            assert (done.stdout, done.stderr) == ("{}\n" if provider == "agy" else "", "")


def test_the_quick_start_finds_the_libraries(project, home):
    """Learning needs them, and `python -S` would not."""
    path = sessions.claude(home, project.root, "s1", ["Add d3", ("npm install d3", 0, ""), "Never use npm, use pnpm"])
    stop = {"hook_event_name": "Stop", "session_id": "s1", "cwd": str(project.root), "transcript_path": str(path)}
    assert project.run(shlex.join(Launch().quick("claude")), [stop]).stderr == ""
    assert len(project.records("scars log --type lesson.recorded")) == 1


@pytest.mark.parametrize("provider", ["claude", "codex"])
def test_the_host_waits_for_one_hook_in_a_tool_call_that_works(provider, project):
    hooks = json.loads(project.run(f"scars install-snippet --provider {provider}").stdout)["hooks"]
    assert all(group["hooks"][0]["async"] for group in hooks.get("PostToolUse", []))
    assert [group.get("matcher") for group in hooks["PreToolUse"]] == [None]


def test_codex_hooks_await_trust_until_it_is_recorded(project, home):
    project.run("scars install-snippet --provider codex --out ~/.codex/hooks.json")
    waiting = {hook["event"] for hook in untrusted_hooks(str(project.root))}
    state = f'[hooks.state."{home}/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:0"\n'
    (home / ".codex/config.toml").write_text(state)
    assert waiting - {hook["event"] for hook in untrusted_hooks(str(project.root))} == {"PreToolUse"}


def test_providers_chooses_the_first_one_found(project, home):
    (home / ".kimi-code").mkdir()
    assert [row["provider"] for row in project.records("scars providers") if row["chosen"]] == ["kimi"]
    assert "[[hooks]]" in project.run("scars install-snippet").stdout


def test_transcript_command(project, home):
    path = sessions.claude(home, project.root, "s1", ["first", "second"])
    sessions.codex(home, project.root, "s2", ["other"])

    def texts(words):
        return [action["text"] for action in project.records(f"scars transcript {words}")]

    assert texts("") == texts("--new writer") == ["first", "second", "other"]
    assert texts("--provider codex") == ["other"]
    assert texts("--since 2026-05-28T20:26:41Z") == ["second"]
    done = project.run(f"scars transcript missing.jsonl {path}", check=False)
    assert (done.returncode, "missing.jsonl" in done.stderr, done.stdout.count("\n")) == (1, True, 2)

    os.utime(path, (START, START))
    project.run("scars append", [{"type": "job.ran", "job": "writer", "ok": True, "started": START + 1000}])
    assert texts("--new writer") == ["other"]
    assert texts("--new another") == ["first", "second", "other"]
