import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scars.notice.detect import detect

NO = "no, use pnpm here"
STEPS = [
    {"action": "prompt", "text": NO},
    {"action": "prompt", "text": "go on"},
    {"action": "exec", "text": "npm install", "ok": False, "output": "npm error code ERESOLVE"},
    {"action": "exec", "text": "npm install --force", "ok": True},
    {"action": "exec", "text": "ls", "ok": True},
    {"action": "write", "target": "a.py"},
]


def numbered(steps, session="s"):
    return [{"id": f"{session}{n}", "session": session} | step for n, step in enumerate(steps)]


def prompt(text, **fields):
    return {"id": "p", "session": "s", "action": "prompt", "text": text} | fields


def test_the_command_reports_a_correction_that_the_log_accepts(project):
    actions = numbered([{"action": "exec", "text": "npm install", "denied": True}, {**STEPS[0], "host": "codex"}])
    project.run("scars detect | scars append", actions)
    (event,) = project.records("scars log --type trigger.detected")
    expected = {"kind": "correction", "ref": "s1", "text": NO, "command": "npm install", "host": "codex"}
    assert expected.items() <= event.items()


@pytest.mark.parametrize(
    "fields",
    [{"automated": True}, {"agent": "sub1"}, {"role": "agent"}, {"action": "other"}, {"text": None, "output": NO}],
)
def test_only_the_user_corrects(fields):
    assert list(detect([prompt(NO) | fields])) == []


def test_a_denied_call_did_not_fail():
    assert list(detect(numbered([STEPS[2] | {"denied": True}]))) == []


def test_context_ends_at_the_previous_turn():
    (event,) = detect(numbered([STEPS[3], STEPS[1], STEPS[0]]))
    assert "command" not in event


def test_a_row_copied_into_a_resumed_session_keeps_its_id():
    first, copy, undated = detect([prompt(NO, ts="2026-01-01T00:00:00Z", session=s) for s in "ab"] + [prompt(NO)])
    assert first["id"] == copy["id"] != undated["id"]
    assert first["ts"] == "2026-01-01T00:00:00Z"


@pytest.mark.parametrize("padding", [0, 440, 455])
def test_a_secret_is_redacted_before_the_text_is_cut(padding):
    (event,) = detect([prompt(f"No, I told you not to do that. {'.' * padding} ghp_{'a1B2c3' * 6}")])
    assert "ghp_a" not in event["text"]
    assert len(event["text"]) <= 500


def test_pasted_text_is_left_out_of_the_event():
    (event,) = detect([prompt("```\n" + "npm error boom\n" * 300_000 + "```\n" + NO)])
    assert event["text"] == NO


@given(st.lists(st.sampled_from(STEPS)), st.lists(st.sampled_from(STEPS)), st.randoms())
def test_interleaved_sessions_do_not_mix(first, second, rng):
    sessions = [numbered(first, "a"), numbered(second, "b")]
    apart = [event for actions in sessions for event in detect(actions)]
    order = [0] * len(first) + [1] * len(second)
    rng.shuffle(order)
    mixed = detect(sessions[which].pop(0) for which in order)
    own = [event for event in mixed if event["kind"] != "worked"]  # that one is about any session's error
    assert sorted(own, key=lambda event: event["session"]) == [event for event in apart if event["kind"] != "worked"]


@given(st.lists(st.sampled_from(STEPS), max_size=30))
def test_windows_of_two_turns_give_the_same_events(steps):
    actions = numbered(steps)
    starts = [0, 0, *(n for n, action in enumerate(actions) if action["action"] == "prompt"), len(actions)]
    seen = {}
    for start, end in zip(starts, starts[2:], strict=False):
        for event in detect(actions[start:end]):
            seen.setdefault(event["id"], event)
    assert list(seen.values()) == list(detect(actions))


@given(st.text(), st.text(), st.text())
@example("", "A=", "")
def test_any_text_is_safe(command, output, said):
    failed = {"action": "exec", "text": command, "ok": False, "output": output}
    steps = [failed, {"action": "exec", "text": output, "ok": True}, {"action": "prompt", "text": f"{NO} {said}"}]
    assert all(len(event["text"]) <= 500 for event in detect(numbered(steps)))
