import json
import subprocess
import sys

import pytest
from hosts import sessions
from hosts.sessions import START, bash, claude_row, codex_row, kimi_event, write_rows

from scars import hosts
from scars.hosts.agy import payload as agy
from scars.hosts.claude import payload as claude
from scars.hosts.codex import payload as codex
from scars.hosts.kimi import payload as kimi
from scars.hosts.manual import payload as manual
from scars.hosts.openclaw import payload as openclaw
from scars.hosts.transcripts import file_actions


def event(name, **fields):
    return {"hook_event_name": name, "session_id": "s1", "cwd": "/shop"} | fields


def tool(name="PreToolUse", call_id="c1", tool_name="Bash", command="make", **fields):
    call = {"tool_name": tool_name, "tool_input": {"command": command}, "tool_use_id": call_id, "tool_call_id": call_id}
    return event(name, **call | fields)


def relayed(call_id="c1", params=None, **fields):
    data = {"toolName": "exec", "toolCallId": call_id, "params": params or {"command": "make"}}
    return {"event": data | fields, "ctx": {"sessionId": "s1", "workspaceDir": "/shop"}}


@pytest.mark.parametrize("host", [claude, codex, kimi])
def test_only_a_host_that_can_ask_is_told_to(host):
    fields = json.loads(host.reply(host.parse(tool(), None), {"text": "sure?", "decision": "ask"}))
    assert fields["hookSpecificOutput"]["permissionDecision"] == ("ask" if host is claude else "deny")


@pytest.mark.parametrize("host", [claude, codex])
def test_the_agent_is_sent_back_once_and_a_notice_sends_nobody_back(host):
    back = {"text": "run the tests", "decision": "send_back"}
    first, again = (host.parse(event("Stop", stop_hook_active=active), None) for active in (False, True))
    assert first["actions"][0]["finish"]
    assert json.loads(host.reply(first, back)) == {"decision": "block", "reason": "run the tests"}
    assert host.reply(again, back) == host.reply(host.parse(event("SessionEnd"), None), back) == ""
    assert json.loads(host.reply(first, {"notice": "learned"})) == {"systemMessage": "learned"}


@pytest.mark.parametrize("host", [claude, codex, kimi])
def test_a_pause_denies_and_nothing_else_decides(host):
    call = host.parse(tool(), None)
    denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "wait"}
    assert json.loads(host.reply(call, {"text": "wait", "decision": "pause"})) == {"hookSpecificOutput": denial}
    assert "permissionDecision" not in host.reply(call, {"text": "note"})
    assert host.reply(call, {"text": ""}) == host.reply(host.parse(event("Stop"), None), {"text": "note"}) == ""


@pytest.mark.parametrize("host", [claude, codex, kimi])
def test_unknown_events_and_fields_are_unrecognised(host):
    for payload in (event("Teleport"), event("UserPromptSubmit", user_prompt="hi"), tool(tool_input={"cmd": "ls"}), {}):
        assert host.parse(payload, None)["phase"] == "unrecognised"
    assert host.parse(event("PreCompact"), None)["phase"] == "ignored"
    assert host.parse(event("SessionStart", source="compact"), None)["compacted"]


@pytest.mark.parametrize(("host", "turn"), [(claude, "prompt_id"), (codex, "turn_id")])
def test_hook_and_transcript_give_a_prompt_one_id(host, turn, home, shop):
    (stored,) = file_actions(str(sessions.WRITERS[host.NAME](home, shop, "s1", ["plan the rollback"])))
    (seen,) = host.parse(event("UserPromptSubmit", prompt="plan the rollback", **{turn: "t0"}), None)["actions"]
    assert seen["id"] == stored["id"]


def test_claude_results_and_untyped_prompts():
    def action(payload):
        return claude.parse(payload, None)["actions"][0]

    assert action(tool("PostToolUseFailure", error="Exit code 2"))["ok"] is False
    assert action(tool("PostToolUse", tool_response={"stdout": "fine"}))["ok"] is True
    assert "ok" not in action(tool("PostToolUse", tool_response={"backgroundTaskId": "b1"}))
    assert action(event("UserPromptSubmit", prompt="<task-notification>no</task-notification>"))["automated"]


def test_claude_stays_in_its_project_after_a_cd(monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/project")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
    call = claude.parse(tool(), None)
    assert (call["cwd"], call["actions"][0]["cwd"]) == ("/project", "/shop")
    assert claude.parse(tool(session_id="another"), None)["cwd"] == "/shop"


def test_codex_takes_exit_codes_and_the_project_from_the_transcript(home, shop):
    path = str(sessions.codex(home, shop, "s1", [("true", 0, ""), ("false", 1, "")]))
    calls = [codex.parse(tool("PostToolUse", f"c{n}", transcript_path=path, cwd="/tmp"), None) for n in range(3)]
    assert [call["actions"][0].get("ok") for call in calls] == [True, False, None]
    assert calls[0]["cwd"] == str(shop)


def test_a_patch_is_a_write_for_each_file():
    patch = "*** Begin Patch\n*** Update File: b.py\n-old\n+new\n*** Delete File: a b.py\n*** End Patch"
    actions = codex.parse(tool(tool_name="apply_patch", command=patch), None)["actions"]
    assert [(a["id"], a["target"], a["text"]) for a in actions] == [("c1", "a b.py", ""), ("c1:1", "b.py", "new")]


def test_kimi_prompts_and_blocks():
    call = kimi.parse(event("UserPromptSubmit", agent_id="main", prompt=[{"type": "text", "text": "deploy"}]), None)
    assert (call["agent"], call["actions"][0]["text"], kimi.reply(call, {"text": "note"})) == ("", "deploy", "note")
    (blocked,) = kimi.parse(tool("PostToolUseFailure", error={"message": "wait"}), None)["actions"]
    assert blocked["denied"] and "ok" not in blocked


def test_openclaw_events():
    call = openclaw.parse(relayed(), "before_tool_call")
    assert json.loads(openclaw.reply(call, {"text": "wait", "decision": "pause"})) == {
        "block": True,
        "blockReason": "wait",
    }
    assert openclaw.reply(call, {"text": "note"}) == ""
    assert openclaw.parse(relayed(params={"code": "x()", "command": "x()"}), "before_tool_call")["phase"] == "ignored"
    failed = relayed(isError=False, result={"details": {"status": "completed", "exitCode": 1}})
    assert openclaw.parse(failed, "tool_result_middleware")["actions"][0]["ok"] is False
    heartbeat = {"event": {"prompt": "No, redo it"}, "ctx": {"trigger": "heartbeat"}}
    assert openclaw.parse(heartbeat, "before_prompt_build")["actions"][0]["automated"]


def test_agy_speaks_only_before_an_invocation(home, shop):
    def invoke(session, steps):
        path = str(sessions.agy(home, shop, session, steps))
        return agy.parse(
            {"conversationId": session, "workspacePaths": [str(shop)], "transcriptPath": path}, "PreInvocation"
        )

    opening, later = invoke("s1", ["deploy"]), invoke("s2", ["deploy", ("ls", 0, ""), ("make", 2, "no rule")])
    assert (opening["phase"], opening["first"], opening["actions"][0]["text"]) == ("prompt", True, "deploy")
    assert (later["phase"], [(a["text"], a["ok"]) for a in later["actions"]]) == ("after", [("make", False)])
    assert json.loads(agy.reply(opening, {"text": "note"})) == {"injectSteps": [{"ephemeralMessage": "note"}]}
    assert agy.reply(agy.parse({}, "PreInvocation"), {"text": ""}) == "{}"
    assert agy.reply(agy.parse({}, "PreToolUse"), {"text": "note", "decision": "pause"}) == ""


@pytest.mark.parametrize(
    ("payload", "word", "expected"),
    [
        ({"text": "fix it\n"}, None, ("prompt", "fix it", None)),
        ({"argv": ["it"]}, "fix", ("prompt", "fix it", None)),
        ({"argv": ["git", "push"]}, "exec", ("exec", "git push", None)),
        ({"text": "a.sql\n"}, "write", ("write", "", "a.sql")),
        ({"action": "write", "target": "a.sql", "text": "drop"}, None, ("write", "drop", "a.sql")),
    ],
)
def test_manual(payload, word, expected):
    (action,) = manual.parse(payload, word)["actions"]
    assert (action["action"], action["text"], action.get("target")) == expected


def test_claude_siblings_share_a_message(tmp_path):
    rows = [claude_row("assistant", [bash(call_id, "make")], n) for call_id, n in (("a", 1), ("b", 1), ("retry", 2))]
    path = str(write_rows(tmp_path / "s.jsonl", rows))
    found = [
        claude.is_sibling(claude.parse(tool(call_id=c, transcript_path=path), None), "a") for c in ("b", "retry", "x")
    ]
    assert found == [True, False, False]


def test_codex_and_kimi_siblings_belong_to_a_step_that_began_before_the_pause(home, shop):
    for host, path, begin, end in (
        (
            codex,
            sessions.codex(home, shop, "s1", []),
            lambda n: codex_row("response_item", {"type": "custom_tool_call", "call_id": "c"}, n),
            codex_row("response_item", {"type": "custom_tool_call_output", "call_id": "c"}, 3),
        ),
        (
            kimi,
            sessions.kimi(home, shop, "s1", []),
            lambda n: kimi_event({"type": "step.begin"}, n),
            kimi_event({"type": "step.end"}, 3),
        ),
    ):
        call = host.parse(tool(transcript_path=str(path)), None)
        found = [write_rows(path, [row]) and host.is_sibling(call, "a", START + 2) for row in (begin(1), end, begin(4))]
        assert found == [True, False, False]


def test_codex_direct_siblings_even_once_the_pause_is_answered(home, shop):
    def row(kind, call_id, read):
        return codex_row("response_item", {"type": kind, "call_id": call_id}) | {
            "metadata": {"sampled_through_sequence": read}
        }

    rows = [row("function_call", "a", 5), row("function_call", "b", 5), row("function_call_output", "a", 5)]
    path = str(write_rows(sessions.codex(home, shop, "s1", []), [*rows, row("function_call", "retry", 9)]))
    calls = [codex.parse(tool(call_id=call_id, transcript_path=path), None) for call_id in ("b", "retry")]
    assert [codex.is_sibling(call, "a", START + 1) for call in calls] == [True, False]


def test_a_second_edit_of_the_same_file_sent_along_pauses_too(project, tmp_path):
    project.write("memory/lessons/sql.md", "---\npriority: high\ntrigger:\n  paths: ['*.sql']\n---\n# Back up first\n")
    rows = [claude_row("assistant", [{"id": call_id}], n) for call_id, n in (("a", 1), ("b", 1), ("retry", 2))]
    edit = {"tool_name": "Edit", "tool_input": {"file_path": "x.sql", "new_string": "drop"}}
    edit["transcript_path"] = str(write_rows(tmp_path / "s.jsonl", rows))
    replies = [project.hook("PreToolUse", tool_use_id=call_id, **edit) for call_id in ("a", "b", "retry")]
    assert [reply.get("permissionDecision") for reply in replies] == ["deny", "deny", None]


def test_openclaw_siblings(home, shop):
    sessions.openclaw(home, shop, "s1", [{"role": "assistant", "content": [{"id": "a"}, {"id": "b"}]}])

    def is_sibling(own, paused):
        return openclaw.is_sibling(openclaw.parse(relayed(own), "before_tool_call"), paused)

    assert is_sibling("b", "a") and not is_sibling("retry", "a")
    assert is_sibling("tool_search_code:x:exec:2", "tool_search_code:x:exec:1")
    assert not is_sibling("tool_search_code:y:exec:1", "tool_search_code:x:exec:1")


def test_loading_an_agents_host_stays_lean():
    names = [name for name in hosts.NAMES if name != "git"]
    script = f"import sys; from scars import hosts; list(map(hosts.load, {names})); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"typing", "orjson", "subprocess", "glob", "scars.hosts.registration"} & set(loaded)
