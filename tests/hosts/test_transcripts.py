import json
import os
import subprocess

import pytest
from hosts import sessions
from hosts.sessions import START, WRITERS

from scars.base import ScarsError
from scars.hosts import jsonl
from scars.hosts.calls import new_call
from scars.hosts.transcripts import earlier_actions, file_actions, previous_actions, recent_actions, workspace_actions

STORY = ["Add the chart library", ("npm i d3", 1, "E404"), "No, use pnpm", ("pnpm add d3", 0, "done")]
every_host = pytest.mark.parametrize("host", WRITERS)


def texts(actions):
    return [action["text"] for action in actions]


def long_story(turns):
    return [step for n in range(turns) for step in (f"turn {n}", (f"make {n}", 0, "a line of the log\n" * 300))]


@every_host
def test_calls_are_joined_with_their_results(host, home, shop):
    path = WRITERS[host](home, shop, "s1", STORY)
    actions = list(workspace_actions(str(shop)))
    assert [(a["action"], a["text"], a.get("ok")) for a in actions] == [
        ("prompt", "Add the chart library", None),
        ("exec", "npm i d3", False),
        ("prompt", "No, use pnpm", None),
        ("exec", "pnpm add d3", True),
    ]
    assert actions[1]["output"].startswith("E404")
    assert {(a["session"], a["host"], a["cwd"]) for a in actions} == {("s1", host, str(shop))}
    assert actions[0]["ts"] == "2026-05-28T20:26:40Z"
    assert list(file_actions(str(path))) == actions


@every_host
def test_only_sessions_that_started_in_the_workspace(host, home, shop, tmp_path):
    def git(*words):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *words], cwd=shop, check=True)

    git("init", "-q")
    git("commit", "-q", "--allow-empty", "-m", "start")
    git("worktree", "add", "-q", "../branch")
    (shop / "nested").mkdir()
    (shop / "nested/memory-config.json").write_text("{}")
    subprocess.run(["scars", "init"], cwd=shop / "nested", check=True, capture_output=True)
    places = {
        "sub": shop / "src",
        "linked": tmp_path / "branch",
        "nested": shop / "nested",
        "twin": tmp_path / "my shop2",
    }
    for name, cwd in places.items():
        WRITERS[host](home, cwd, name, STORY)
    assert {action["session"] for action in workspace_actions(str(shop))} == {"sub", "linked"}


@every_host
def test_recent_actions_are_the_last_turns(host, home, shop):
    WRITERS[host](home, shop, "s1", long_story(60))
    call = new_call("stop", "Stop", "s1", str(shop))
    assert texts(recent_actions(host, call)) == ["turn 58", "make 58", "turn 59", "make 59"]
    assert recent_actions(host, call, 40) == list(workspace_actions(str(shop)))[-80:]
    assert recent_actions(host, new_call("stop", "Stop", "unknown", str(shop))) == []


@every_host
def test_earlier_actions_are_the_whole_session_from_its_end(host, home, shop):
    WRITERS[host](home, shop, "s1", long_story(60))
    WRITERS[host](home, shop, "s2", STORY)
    earlier = earlier_actions(host, new_call("stop", "Stop", "s1", str(shop)))
    assert texts(earlier) == texts(a for a in workspace_actions(str(shop)) if a["session"] == "s1")[::-1]


def test_earlier_actions_read_no_further_than_they_are_asked_to(home, shop, monkeypatch):
    sessions.claude(home, shop, "s1", long_story(400))
    parsed = []
    monkeypatch.setattr(jsonl, "parsed", lambda line: parsed.append(line) or json.loads(line))
    assert next(earlier_actions("claude", new_call("stop", "Stop", "s1", str(shop))))["text"] == "make 399"
    assert 0 < len(parsed) < 50


def test_subagents_count_for_their_session_and_those_of_a_workflow_too(home, shop):
    path = sessions.claude(home, shop, "s1", ["first", ("before", 0, ""), "wait", "again", ("after", 0, "")])
    result = [{"type": "tool_result", "tool_use_id": "x", "content": ""}]
    rows = [
        sessions.claude_row("assistant", [sessions.bash("x", "lint")], 2.5, shop),
        sessions.claude_row("user", result),
    ]
    sessions.write_rows(path.with_suffix("") / "subagents/workflows/run1/agent-a7.jsonl", rows)
    call = new_call("stop", "Stop", "s1", str(shop)) | {"transcript": str(path)}
    assert texts(earlier_actions("claude", call)) == ["after", "again", "lint", "wait", "before", "first"]
    assert [(a["session"], a["agent"]) for a in workspace_actions(str(shop)) if a["text"] == "lint"] == [("s1", "a7")]


def test_a_session_that_wandered_in_teaches_nothing(home, shop, tmp_path):
    sessions.claude(home, tmp_path / "elsewhere", "s1", STORY)
    assert recent_actions("claude", new_call("stop", "Stop", "s1", str(shop))) == []


@every_host
def test_changed_since_skips_the_old_part_and_keeps_the_turn_before(host, home, shop):
    path = WRITERS[host](home, shop, "s1", long_story(400))
    found = texts(workspace_actions(str(shop), changed_since=START + 780))
    assert found[-100:] == texts(workspace_actions(str(shop)))[-100:]
    assert "turn 0" not in found
    os.utime(path, (START, START))
    assert list(workspace_actions(str(shop), changed_since=START + 5000)) == []


def test_previous_actions_come_from_this_workspaces_latest_other_session(home, shop, tmp_path):
    for age, (name, cwd) in enumerate([("now", shop), ("foreign", tmp_path), ("last", shop), ("older", shop)]):
        os.utime(sessions.kimi(home, cwd, name, STORY), (START - age, START - age))
    found = previous_actions("kimi", new_call("start", "SessionStart", "now", str(shop)), str(shop))
    assert [action["session"] for action in found] == ["last"] * 4


def test_a_long_output_keeps_both_ends(home, shop):
    sessions.claude(home, shop, "s1", [("make", 2, "first\n" + "filler\n" * 100_000 + "last")])
    (action,) = workspace_actions(str(shop))
    assert action["output"].startswith("first\n") and action["output"].endswith("\nlast")
    assert len(action["output"]) < 4100


def test_torn_lines_and_half_an_emoji_lose_nothing_else(home, shop):
    path = sessions.claude(home, shop, "s1", ["cut \ud83d", "whole"])
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\n") + b'[1]\n{"parentUuid":nu')
    assert texts(workspace_actions(str(shop))) == ["cut ?", "whole"]


def test_a_damaged_file_is_named_and_the_rest_is_read(home, shop):
    sessions.openclaw(home, shop, "s1", STORY).write_text("not a database" * 100)
    sessions.claude(home, shop, "s2", STORY)
    problems = []
    assert len(list(workspace_actions(str(shop), ["openclaw", "claude"], on_problem=problems.append))) == 4
    assert "openclaw-agent.sqlite" in problems[0]


def test_a_file_that_is_no_transcript_is_refused(shop):
    with pytest.raises(ScarsError, match="holds no session"):
        list(file_actions(str(shop / "memory-config.json")))
