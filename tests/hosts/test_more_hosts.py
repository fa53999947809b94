"""Rules through the hook of each host, in that host's own payloads and replies."""

import json
import re

import pytest
from hosts import sessions

from scars import hosts

NPM = {"command": "npm install"}
EDIT = {"file_path": "a.ts", "old_string": "x", "new_string": "x: any"}


@pytest.fixture
def ruled(project):
    project.write("memory/lessons/npm.md", "---\nrule: {before: run, commands: [npm]}\n---\n# Use pnpm\n")
    project.write("memory/lessons/any.md", "---\nrule: {before: edit, adds: ': any'}\n---\n# Use pnpm types\n")
    return project


def answer(project, words, payload, prefix=""):
    done = project.run(f"cd ~ && {prefix} scars-hook {words}", "\ufeff" + json.dumps(payload))
    assert done.stderr == ""
    return json.loads(done.stdout or "{}")


def cursor(project, event="preToolUse", **fields):
    common = {"conversation_id": "s1", "cursor_version": "3", "workspace_roots": ["/other", str(project.root)]}
    return common | {"hook_event_name": event, "cwd": str(project.root), "tool_use_id": "c1"} | fields


def named(project, event, **fields):
    return {"hook_event_name": event, "session_id": "s1", "cwd": str(project.root), "timestamp": "1"} | fields


def test_each_host_is_told_to_stop_in_its_own_words(ruled):
    gemini = answer(ruled, "gemini", named(ruled, "BeforeTool", tool_name="replace", tool_input=EDIT))
    assert gemini["decision"] == "deny" and "Use pnpm types" in gemini["reason"]
    arguments = {"path": "b.ts", "old_str": "x", "new_str": "x: any"}
    copilot = answer(ruled, "copilot", named(ruled, "PreToolUse", tool_name="Edit", tool_input=arguments))
    assert copilot["permissionDecision"] == "deny" and "Use pnpm types" in copilot["permissionDecisionReason"]
    relayed = {"session": "s2", "cwd": str(ruled.root), "id": "c", "tool": "shell", "input": NPM}
    assert "Use pnpm" in answer(ruled, "opencode before", relayed)["block"]
    denial = answer(ruled, "cursor", cursor(ruled, tool_name="Shell", tool_input=NPM))
    assert denial["permission"] == "deny" and "Use pnpm" in denial["agent_message"]
    assert answer(ruled, "cursor", cursor(ruled, tool_name="Shell", tool_input={"command": "ls"})) == {}


def test_a_patch_on_the_codex_runtime_of_openclaw_is_paused(ruled):
    patch = "*** Begin Patch\n*** Add File: a.ts\n+let x: any\n*** End Patch"
    event = {"toolName": "apply_patch", "toolCallId": "c", "params": {"command": patch}}
    payload = {"event": event, "ctx": {"sessionId": "s1", "workspaceDir": str(ruled.root)}}
    assert answer(ruled, "openclaw before_tool_call", payload)["block"]


@pytest.mark.parametrize("provider", ["claude", "kimi"])
def test_powershell_and_fetching_are_seen(provider, ruled):
    ruled.write("memory/lessons/web.md", "---\nrule: {before: tool, tools: [FetchURL]}\n---\n# Stay offline\n")
    for tool, given in (("PowerShell", NPM), ("FetchURL", {"url": "https://example.com"})):
        assert (
            ruled.hook("PreToolUse", provider=provider, tool_name=tool, tool_input=given)["permissionDecision"]
            == "deny"
        )


def test_hosts_that_run_claude_codes_hook_are_answered_rightly_and_once(ruled):
    from_cursor = cursor(ruled, tool_name="Shell", tool_input=NPM)
    from_copilot = named(
        ruled, "PreToolUse", session_id="s2", tool_name="Write", tool_input={"path": "a.ts", "file_text": "x: any"}
    )
    assert answer(ruled, "claude", from_cursor)["permission"] == "deny"
    assert answer(ruled, "claude", from_copilot, "COPILOT_CLI=1")["permissionDecision"] == "deny"

    ruled.run("scars install-snippet --provider cursor --out ~/.cursor/hooks.json")
    ruled.run("scars install-snippet --provider copilot --out ~/.copilot/hooks/scars.json")
    assert answer(ruled, "claude", from_cursor | {"conversation_id": "s3"}) == {}
    assert answer(ruled, "claude", from_copilot | {"session_id": "s4"}, "COPILOT_CLI=1") == {}
    assert {event["host"] for event in ruled.records("scars log --type host.called")} == {"cursor", "copilot"}


@pytest.mark.parametrize(
    ("host", "event", "first", "again"),
    [
        ("kimi", "Stop", {}, {"stop_hook_active": True}),
        ("gemini", "AfterAgent", {}, {"stop_hook_active": True}),
        ("copilot", "Stop", {}, {"stop_hook_active": True}),
        ("cursor", "stop", {"loop_count": 0}, {"loop_count": 1}),
        ("cursor", "stop", {"status": "completed"}, {"status": "aborted"}),
        ("opencode", "idle", {}, {"continued": True}),
        ("agy", "Stop", {"error": ""}, {"error": "quota"}),
    ],
)
def test_an_agent_is_sent_back_but_not_twice(host, event, first, again):
    host, back = hosts.load(host), {"text": "run the tests", "decision": "send_back"}
    assert "run the tests" in host.reply(host.parse(first, event), back)
    assert host.reply(host.parse(again, event), back) in ("", "{}")


def test_cursor_learns_from_its_transcript_and_goes_on_once(project, home):
    project.write(
        "memory/lessons/log.md", "---\nrule: {before: finish, unless_changed: [NEWS]}\n---\n# Tell the news\n"
    )
    asked = "<attached_files>Never use yarn.</attached_files>\n<user_query>\nNever use npm, use pnpm\n</user_query>"
    edit = {"type": "tool_use", "name": "StrReplace", "input": EDIT}
    rows = [{"role": "user", "message": {"content": asked}}, {"role": "assistant", "message": {"content": [edit]}}]
    folder = re.sub(r"[^A-Za-z0-9]+", "-", str(project.root)).strip("-")
    path = sessions.write_rows(home / f".cursor/projects/{folder}/agent-transcripts/s1/s1.jsonl", rows)

    reason = answer(project, "cursor", cursor(project, "stop", transcript_path=str(path)))["followup_message"]

    assert "Tell the news" in reason
    sessions.write_rows(path, [{"role": "user", "message": {"content": f"<user_query>{reason}</user_query>"}}])
    assert [action["text"] for action in project.records("scars transcript")] == ["Never use npm, use pnpm", "x: any"]
    for prompt, is_sent_back in ((reason, False), ("one more edit", True)):
        assert answer(project, "cursor", cursor(project, "beforeSubmitPrompt", prompt=prompt)) == {"continue": True}
        assert bool(answer(project, "cursor", cursor(project, "stop", transcript_path=str(path)))) == is_sent_back
    later = cursor(project, conversation_id="s2", tool_name="Shell", tool_input=NPM)
    assert answer(project, "cursor", later)["permission"] == "deny"
