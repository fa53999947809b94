from hypothesis import given, settings
from hypothesis import strategies as st

from scars.memory.journal import journal
from scars.memory.journal_text import session_state, with_bullets

ROWS = [
    {"action": "prompt", "text": "Add a CSV export"},
    {"action": "other", "role": "agent", "text": "I will look at the code first:"},
    {"action": "read", "target": "a.py", "ok": True},
    {"action": "exec", "text": "grep -r csv .", "ok": False},
    {"action": "write", "target": "/shop/export.py", "text": "FILE CONTENT", "ok": True},
    {"action": "write", "target": "export.py", "cwd": "/shop", "ok": True},
    {"action": "write", "target": "refused.py", "denied": True},
    {"action": "exec", "text": "make test", "ok": False, "output": "TOOL OUTPUT"},
    {"action": "prompt", "agent": "sub", "text": "Search the tests"},
    {"action": "other", "role": "agent", "text": "The export works.\n```\nTOOL OUTPUT\n```"},
    {"action": "prompt", "text": "No, use pnpm here, not npm"},
    {"action": "exec", "text": "git commit -m 'Use pnpm'", "ok": True},
    {"action": "prompt", "text": "ok"},
]
ACTIONS = [row | {"id": f"a{n}", "session": "s1", "ts": f"2027-01-02T12:{n:02}:00Z"} for n, row in enumerate(ROWS)]


def events(actions):
    return list(journal(actions, 0, "/shop"))


def test_what_is_told():
    assert [(event["kind"], event["text"]) for event in events(ACTIONS)] == [
        ("asked", "Add a CSV export"),
        ("changed", "export.py"),
        ("failed", "make test"),
        ("concluded", "The export works."),
        ("corrected", "No, use pnpm here, not npm"),
        ("changed", "git commit -m 'Use pnpm'"),
    ]


def test_a_scheduled_session_leaves_no_trace():
    assert events(action | {"automated": True} for action in ACTIONS) == []


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(ACTIONS)), st.integers(0, len(ACTIONS)))
def test_runs_may_overlap_and_cut_a_turn_anywhere(stop, overlap):
    runs = events(ACTIONS[:stop]) + events(ACTIONS[max(0, stop - overlap) :])
    assert {event["id"] for event in runs} == {event["id"] for event in events(ACTIONS)}


def test_a_secret_is_redacted_before_its_line_is_cut():
    (event,) = events([{"action": "prompt", "text": "word " * 36 + "ghp_" + "aB3dE6gH9" * 4}])
    assert "aB3" not in event["text"]


def test_bullets_are_appended_once_and_stay_text():
    notes = [events(ACTIONS)[0] | {"time": "09:30", "text": "x\n<!-- scars:end session -->"}]
    once = with_bullets("mine\udcff\r\nunfinished", notes)
    assert once.startswith("mine\udcff\r\nunfinished\r\n\r\n## Session s1\r\n- 09:30 Asked: x <")
    assert "<!--" not in once
    assert with_bullets(once, notes) == once


def test_the_state_tells_an_unfinished_turn_from_a_finished_one():
    assert session_state(events(ACTIONS[:10])).endswith("`make test`\n- Concluded: The export works.")
    assert session_state(events(ACTIONS)).endswith("unfinished")
