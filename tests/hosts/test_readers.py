import json

import pytest
import zstandard
from hosts import sessions
from hosts.sessions import bash, claude_row, codex_item, codex_row, write_rows
from hypothesis import given, settings
from hypothesis import strategies as st

from scars import hosts
from scars.hosts.transcripts import file_actions

WORDS = "No, never do that"


def read(path, rows=()):
    return list(file_actions(str(write_rows(path, rows) if rows else path)))


def brief(actions):
    return [(a["text"], "denied" if a.get("denied") else a.get("ok")) for a in actions]


@pytest.mark.parametrize(
    "row",
    [
        claude_row("user", WORDS, isMeta=True),
        claude_row("user", WORDS, isCompactSummary=True),
        claude_row("user", WORDS, isSidechain=True),
        claude_row("user", WORDS, origin={"kind": "task-notification"}),
        claude_row("user", WORDS, turnOrigin="scheduled"),
        claude_row("user", f"<bash-stdout>{WORDS}</bash-stdout>"),
        claude_row("user", f"<command-message>{WORDS}</command-message>"),
        claude_row("user", [{"type": "text", "text": "[Request interrupted by user]"}]),
        claude_row("user", [{"type": "tool_result", "tool_use_id": "gone", "content": WORDS}]),
        claude_row("api-request-blob", WORDS),
        claude_row("attachment", None, attachment={"type": "hook_additional_context", "content": [WORDS]}),
    ],
)
def test_claude_rows_that_only_look_typed(row, tmp_path):
    assert read(tmp_path / "s.jsonl", [row]) == []


def test_claude_words_typed_mid_turn_or_with_a_refusal(tmp_path):
    queued = {"type": "queued_command", "prompt": "and hurry", "commandMode": "prompt", "origin": {"kind": "human"}}
    refusal = [{"type": "tool_result", "tool_use_id": "c1", "is_error": True, "content": "rejected"}]
    rows = [
        {"parentUuid": "u0", "isSidechain": False, "attachment": queued} | claude_row("attachment", None),
        claude_row("assistant", [bash("c1", "rm -r dist"), bash("c2", "sleep 99")]),
        claude_row("user", refusal, toolDenialKind="user-rejected", userFeedback=WORDS),
    ]
    assert brief(read(tmp_path / "s.jsonl", rows)) == [
        ("and hurry", None),
        ("rm -r dist", "denied"),
        (WORDS, None),
        ("sleep 99", None),
    ]


def test_claude_scheduled_turns_are_automated(tmp_path):
    rows = [claude_row("user", WORDS, scheduledTaskId="7"), claude_row("assistant", [bash("c1", "make digest")])]
    rows += [claude_row("user", "thanks"), claude_row("assistant", [bash("c2", "ls")])]
    assert [a.get("automated") for a in read(tmp_path / "s.jsonl", rows)] == [True, None, None]


def test_a_claude_fork_does_not_repeat_the_session_that_it_copied(tmp_path):
    rows = [
        claude_row("user", WORDS, 1, promptId="new", turnPromptId="old"),
        claude_row("assistant", [bash("c", "ls")], 2),
    ]
    assert read(tmp_path / "s.jsonl", rows) == []
    own = claude_row("user", "go on", 3, promptId="new", turnPromptId="new")
    assert brief(read(tmp_path / "s.jsonl", [own])) == [("go on", None)]


def test_a_kimi_fork_does_not_repeat_the_session_that_it_copied(home, shop):
    path = sessions.kimi(home, shop, "s2", [WORDS, "go on"])
    (path.parents[2] / "state.json").write_text(
        json.dumps({"forkedFrom": "s1", "createdAt": sessions.START * 1000 + 1})
    )
    assert brief(read(path)) == [("go on", None)]


def exchange(call, output):
    sent = codex_row("response_item", call | {"call_id": "c9"})
    return [sent, codex_row("response_item", {"type": call["type"] + "_output", "call_id": "c9", "output": output})]


DIRECT = {"type": "function_call", "name": "exec_command", "arguments": '{"cmd": "echo \\"it\'s\\""}'}
SCRIPT = {"type": "custom_tool_call", "name": "exec", "input": """await tools.exec_command({cmd: 'echo "it\\'s"'})"""}


@pytest.mark.parametrize(
    ("call", "output", "outcome"),
    [
        (DIRECT, "Command blocked by PreToolUse hook: wait", "denied"),
        (DIRECT, "Process exited with code 1\nOutput:\nPermission denied", False),
        (
            SCRIPT,
            [{"text": "Script failed"}, {"text": "Script error:\nCommand blocked by PreToolUse hook: x"}],
            "denied",
        ),
        (SCRIPT, [{"text": "Script completed\nOutput:\n"}, {"text": '{"exit_code":1,"output":"Read-only"}'}], False),
    ],
)
def test_codex_calls_that_leave_no_item(call, output, outcome, home, shop):
    assert brief(read(sessions.codex(home, shop, "s1", []), exchange(call, output))) == [('echo "it\'s"', outcome)]


def test_codex_reads_each_thing_once_and_no_injected_text(home, shop):
    sent, answered = exchange(DIRECT, "Process exited with code 0\nOutput:\n")
    item = {"type": "CommandExecution", "id": "c9", "command": ["sh", "-c", "true"], "exit_code": 0}
    rows = [sent, codex_item(item), answered, codex_item(item | {"source": "user_shell"})]
    rows += [codex_row("response_item", {"type": "message", "role": "user", "content": [{"text": WORDS}]})]
    rows += [
        codex_row("compacted", {"message": WORDS}),
        codex_row("event_msg", {"type": "user_message", "message": "old"}),
    ]
    assert brief(read(sessions.codex(home, shop, "s1", []), rows)) == [("true", True), ("old", None)]


def test_codex_subagents_and_scheduled_sessions(home, shop):
    story = [WORDS, ("inherited", 0, ""), ("own", 0, "")]
    meta = {"session_id": "parent", "thread_source": "subagent", "subagent_history_start_ordinal": 2}
    (action,) = read(sessions.codex(home, shop, "child", story, **meta))
    assert (action["text"], action["session"], action["agent"]) == ("own", "parent", "child")
    assert [a["automated"] for a in read(sessions.codex(home, shop, "s2", story, thread_source="automation"))] == [
        True
    ] * 3


def test_codex_compressed_file(home, shop):
    path = sessions.codex(home, shop, "s1", [WORDS])
    path.with_suffix(".jsonl.zst").write_bytes(zstandard.compress(path.read_bytes()))
    assert brief(read(path.with_suffix(".jsonl.zst"))) == [(WORDS, None)]


def inner(tool, arguments, details):
    call = {
        "toolCallId": "tool_search_code:c:exec:1",
        "toolName": tool,
        "input": arguments,
        "result": {"details": details},
    }
    return {"role": "custom", "customType": "openclaw.nested-tool.v1", "details": call}


def test_openclaw_code_mode_heartbeats_and_chat_metadata(home, shop):
    script = {"type": "toolCall", "id": "c", "name": "exec", "arguments": {"code": "run()", "command": "run()"}}
    steps = [
        'Conversation info: ⟦openclaw:ctx⟧\n```json\n{"sender": "x"}\n```\n\nbuild it',
        {"role": "assistant", "content": [script]},
        inner("exec", {"command": "make"}, {"status": "running", "sessionId": "slow"}),
        inner("process", {"action": "poll"}, {"status": "completed", "sessionId": "slow", "exitCode": 2}),
        {"role": "user", "content": WORDS, "provenance": {"kind": "internal_system"}},
        ("df", 0, ""),
    ]
    actions = read(sessions.openclaw(home, shop, "s1", steps))
    assert brief(actions) == [("build it", None), ("make", False), ("df", True)]
    assert [action.get("automated") for action in actions] == [None, None, True]


KEYS = "type message content event payload item role origin kind id name input text result details tool_calls args"
WORD = "user assistant tool_use tool_result tool.call Bash item_completed CommandExecution FileChange PLANNER_RESPONSE"
VALUES = st.recursive(
    st.sampled_from([None, 0, True, "", *WORD.split(), "message", "toolResult", "exec", "function_call"]),
    lambda values: st.lists(values, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), values, max_size=5),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=4), max_size=3))
def test_rows_of_any_shape_give_well_formed_actions_or_none(rows):
    for reader in map(hosts.store_of, hosts.AGENTS):
        for action in reader.actions(json.loads(json.dumps(rows)), {"session": "s", "cwd": "/"}):
            assert isinstance(action["text"], str) and action["session"] == "s"
