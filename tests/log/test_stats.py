from hypothesis import given
from hypothesis import strategies as st

from scars.log.tally import stats

lessons, sessions = st.sampled_from("AB"), st.sampled_from(["s1", "s2", "s3"])
counts, days = st.integers(0, 5), st.sampled_from([f"2027-01-0{day}T00:00:00Z" for day in (1, 2, 3)])


def of_type(kind, **fields):
    return st.fixed_dictionaries({"type": st.just(kind), "ts": days, "lesson": lessons, **fields})


EVENTS = st.lists(
    of_type("lesson.shown", session=sessions, pause=st.booleans())
    | of_type("lesson.outcome", session=sessions, success=st.booleans())
    | of_type("lesson.outcome", success=st.booleans())
    | of_type("lesson.baseline", trigger_count=counts, successes=counts, failures=counts)
    | of_type("lesson.promoted", level=st.sampled_from(["memory", "skill"]), step=counts)
    | of_type("lesson.marked", status=st.just("accepted"), successes=counts, failures=counts)
    | of_type("someone.elses"),
    max_size=30,
).map(lambda events: [{"id": f"e{number}", **event} for number, event in enumerate(events)])


@given(EVENTS, st.randoms(use_true_random=False))
def test_order_and_repetition_change_nothing(events, rng):
    assert stats(rng.sample(events * 2, len(events) * 2)) == stats(events)


def test_one_outcome_a_session_and_failure_wins():
    verdicts = [("s1", True), ("s1", False), ("s1", True), ("s2", True), ("s2", True), (None, True), (None, True)]
    events = [{"type": "lesson.outcome", "lesson": "A", "session": s, "success": ok} for s, ok in verdicts]
    (record,) = stats(events)
    assert (record["successes"], record["failures"], record["success_rate"]) == (3, 1, 0.75)


def test_unknown_newer_and_malformed_events_are_skipped():
    odd = [{"type": "lesson.dreamt"}, {"type": "lesson.shown", "v": 2}, {"type": "lesson.shown", "lesson": ["A"]}, {}]
    assert stats({"lesson": "A", **event} for event in odd) == []
