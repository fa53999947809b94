import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.log.tally import stats

TIMES = ("0Z", "0.250Z", "1Z", "1+01:00")
lessons, sessions = st.sampled_from("AB"), st.sampled_from(["s1", "s2", "s3"])
counts, days = st.integers(0, 5), st.sampled_from([f"2027-01-02T00:00:0{time}" for time in TIMES])


def of_type(kind, **fields):
    return st.fixed_dictionaries({"type": st.just(kind), "ts": days, "lesson": lessons, **fields})


EVENTS = st.lists(
    of_type("lesson.shown", session=sessions, pause=st.booleans())
    | of_type("lesson.outcome", session=sessions, success=st.booleans())
    | of_type("lesson.outcome", success=st.booleans())
    | of_type("lesson.outcome", session=sessions, success=st.just(True), ref=st.just("a1"))
    | of_type("lesson.outcome", session=sessions, success=st.just(False), result=st.just("overridden"))
    | of_type("lesson.repeated")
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


def test_the_worst_result_of_a_session_counts():
    results = {"a": ["heeded", "overridden"], "b": ["repeated", "overridden"], "c": [None], "d": [None, "heeded"]}
    events = []
    for session, found in results.items():
        for result in found:
            own = {"result": result} if result else {}
            success = result in (None, "heeded")
            events.append(
                {"type": "lesson.outcome", "lesson": "A", "session": session, "ref": 1, "success": success} | own
            )
    (record,) = stats(events)
    assert [record[name] for name in ("heeded", "overridden", "repeated", "unproven")] == [1, 1, 1, 1]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("ids", ["ab", "aa"])
def test_first_and_last_seen_depend_on_no_fraction_and_no_order(project, order, ids):
    times = ["2027-01-02T09:00:00Z", "2027-01-02T09:00:00.500Z", "2027-01-02T09:00:6xZ"]
    events = [
        {"v": 1, "id": name, "ts": ts, "type": "lesson.shown", "lesson": "A"}
        for name, ts in zip(ids + "c", times, strict=True)
    ]
    project.write("memory/lessons/a.md", "---\nid: A\n---\n# Take care\n")
    project.write("memory/events/2027-01.other.jsonl", "".join(json.dumps(event) + "\n" for event in events[::order]))
    (piped,), (shown,) = project.records("scars log | scars stats"), project.records("scars show A")
    for record in (piped, shown, *stats(events[::order])):
        assert [record["first_seen"], record["last_seen"], record["trigger_count"]] == [*times[:2], len(set(ids))]
