"""Whatever came before, and whatever the clock does, a pause can be passed."""

from hypothesis import given
from hypothesis import strategies as st

from scars.base.clock import timestamp
from scars.remind.checklist import decision
from scars.remind.gate import Gate
from scars.remind.pauses import does_something
from scars.remind.session import Session
from scars.remind.shown import shown
from scars.workspace.defaults import DEFAULTS

NOON = 1_798_891_200
LESSONS = [
    ({"lesson": "rule", "then": "pause"}, "npm"),
    ({"lesson": "other rule", "then": "pause"}, "install"),
    ({"lesson": "trap", "then": "pause", "origin": "trap"}, "test"),
    ({"lesson": "high", "priority": "high"}, "npm"),
    ({"lesson": "critical", "priority": "critical"}, "install"),
]
CALLS = st.sampled_from(["npm install", "npm test", "pip install", "make", "ls"])
STEPS = st.lists(st.tuples(CALLS | st.sampled_from(["prompt", "finish", "compact"]), st.integers(-5000, 5000)))


class Hook:
    """Each call reads the log afresh, in the order of its times."""

    def __init__(self):
        self.log = []

    def decide(self, step, seconds):
        now = NOON + seconds
        if step == "compact":
            self.log.append({"type": "session.compacted", "ts": timestamp(now)})
            return "advise"
        session = Session(sorted(self.log, key=lambda event: event["ts"]), "", now)
        told = Gate(session, DEFAULTS).admit(action_of(step))
        self.log += [event | {"ts": timestamp(now)} for event in shown(told)]
        return decision(told)


def action_of(step):
    pausing = {"score": 1, "pause": True}
    if step == "prompt":
        return {"action": "prompt", "text": "go on"}
    if step == "finish":
        matches = [pausing | {"lesson": name, "then": "pause"} for name in ("tests", "changelog")]
        return {"action": "other", "role": "agent", "finish": True, "matches": matches}
    return {"action": "exec", "text": step, "matches": [pausing | match for match, word in LESSONS if word in step]}


@given(STEPS, CALLS, st.integers(-5000, 5000))
def test_a_paused_call_passes_when_it_is_sent_again(steps, call, seconds):
    hook = Hook()
    for step in steps:
        hook.decide(*step)
    assert [hook.decide(call, seconds), hook.decide(call, seconds)] != ["pause", "pause"]


@given(STEPS)
def test_the_agent_is_sent_back_exactly_once_between_two_prompts(steps):
    hook, was_sent_back = Hook(), False
    for step, seconds in steps:
        is_sent_back = hook.decide(step, seconds) == "send_back"
        assert is_sent_back == (step == "finish" and not was_sent_back)
        was_sent_back = (was_sent_back or is_sent_back) and step != "prompt"


def test_the_to_do_list_is_no_answer_to_a_pause():
    assert not any(does_something({"action": "other", "tool": tool}) for tool in ("TodoWrite", "update_plan"))
    assert all(does_something({"action": "other", "tool": tool}) for tool in ("Task", "mcp__shop__create_plan"))
