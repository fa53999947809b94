import html
import re
from itertools import count

import pytest
from example_log import example_log
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.lessons.reading import parse_lesson
from scars.log.tally import stats
from scars.stats.report.fold import ADDERS, fold
from scars.stats.report.lessons import lesson_rows, path_to_skill, to_review, wilson_interval
from scars.stats.report.page import report
from scars.stats.report.trends import injected, weekly
from scars.workspace.defaults import DEFAULTS

IDS = count()


def event(kind, ts="2027-01-06T09:00:00Z", /, **fields):
    return {"id": f"e{next(IDS)}", "ts": ts, "type": kind, "lesson": "A", **fields}


def page(events):
    return report(events, {}, DEFAULTS)


def words(events):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", page(events))).split())


def rows_of(events, files=None):
    return {row["lesson"]: row for row in lesson_rows(fold(events), files or {}, DEFAULTS)}


def test_a_mistake_counts_once_for_a_lesson_and_session():
    figures = weekly(
        fold(
            [
                event("lesson.repeated", session="s1", missed=True),
                event("lesson.outcome", "2027-01-12T09:00:00Z", session="s1", success=False),
                event("lesson.repeated", session="s2", missed=True),
                event("lesson.repeated", session="s2", missed=True),
                event("lesson.outcome", session="s2", success=False, lesson="B"),
                event("lesson.outcome", session="s3", success=True),
            ]
        )
    )
    assert figures["mistakes"] == 3
    assert [(week.reminded, week.missed) for week in figures["weeks"]] == [(2, 1), (0, 0)]


def test_weeks_start_on_monday_in_utc_and_quiet_ones_are_kept():
    times = ["2027-01-03T23:59:59Z", "2027-01-04T07:00:00+08:00", "2027-01-04T00:00:00Z", "2027-01-18", None, "soon"]
    figures = weekly(fold(event("lesson.shown", ts, pause=True) for ts in times))
    assert {str(week.start): week.pauses for week in figures["weeks"]} == {
        "2026-12-28": 2,
        "2027-01-04": 1,
        "2027-01-11": 0,
        "2027-01-18": 1,
    }
    assert (figures["pauses"], figures["undated"]) == (6, 2)


def test_only_whole_periods_are_compared():
    mistakes = [event("lesson.repeated", day) for day in ("2027-02-25", "2027-01-29", "2027-01-28")]
    assert "A comparison needs 8 weeks" in words([*mistakes, event("lesson.shown", "2027-01-02")])
    assert "2 repeated mistakes in the last 4 weeks, 1 in the 4 before" in words(
        [*mistakes, event("lesson.shown", "2027-01-01")]
    )


@pytest.mark.parametrize(
    ("successes", "outcomes", "interval"), [(8, 10, (0.4902, 0.9433)), (2, 2, (0.3424, 1)), (0, 5, (0, 0.4345))]
)
def test_wilson_interval(successes, outcomes, interval):
    assert wilson_interval(successes, outcomes) == pytest.approx(interval, abs=1e-4)


def test_counts_are_those_of_stats():
    rows = rows_of(example_log())
    assert len(rows) == 11
    for record in stats(example_log()):
        assert rows[record["lesson"]].items() >= record.items()


def test_reminders_without_outcomes_claim_no_rate():
    text = words(event("lesson.shown", session=f"s{number}") for number in range(20))
    assert "Success rate – no outcomes yet" in text
    assert "Text per session – none measured" in text


def test_imported_counts_are_in_the_rate_but_in_no_week():
    text = words([event("lesson.baseline", trigger_count=1000, successes=999, failures=1)])
    assert "99% 999 of 1,000" in text
    assert "1,000 imported, undated" in text
    assert "0 repeated mistakes" in text


def test_injected_text_adds_up_by_session():
    figures = injected(
        fold(
            [
                event("lesson.shown", session="s1", chars=100),
                event("memory.shown", session="s1", chars=20),
                event("hint.shown", session="s1", chars=3),
                event("hint.shown", session="s2", chars=5),
                event("hint.shown", session="s3", chars=50),
                event("lesson.shown", session="s4"),
            ]
        )
    )
    assert [figures[name] for name in ("sessions", "median", "most", "unmeasured")] == [3, 50, 123, 1]
    assert figures["by_source"] == [100, 20, 58]


def test_the_path_follows_marks_and_demotions():
    facts = fold(
        [
            *(event("lesson.recorded", lesson=name, origin="correction") for name in "ABCD"),
            event("lesson.promoted", level="skill", step=2),
            event("lesson.demoted", level="memory", step=3),
            event("lesson.marked", lesson="B", status="accepted"),
            event("lesson.marked", lesson="C", status="rejected"),
            event("lesson.shown", lesson="E"),
        ]
    )
    path = path_to_skill(facts, lesson_rows(facts, {}, DEFAULTS))
    assert path.states == {"confirmed": 2, "draft": 1, "retired": 1, "unknown": 1}
    assert (path.memory, path.skill) == (1, 0)


def test_a_lessons_file_has_the_last_word():
    events = [event("lesson.recorded", lesson=name, title="Old", origin="fix") for name in "AB"]
    rows = rows_of(events, {"A": parse_lesson("# New\n", "memory/lessons/A.md")})
    assert [(row["title"], row["state"]) for row in rows.values()] == [("New", "confirmed"), ("Old", "removed")]


def test_review_lists_what_is_wrong_now():
    facts = fold(
        [
            *(event("lesson.outcome", lesson=name, success=False) for name in "AAAAA" + "BBBB" + "CCCCC"),
            event("lesson.marked", lesson="C", status="rejected"),
            event("lesson.repeated", lesson="D", missed=True),
            event("lesson.repeated", "2026-01-01", lesson="E", missed=True),
            event("hook.failed", host="codex", error="locked"),
            event("hook.failed", "2026-01-01", host="kimi", error="locked"),
            event("job.ran", "2027-01-01", job="mended", ok=False),
            event("job.ran", job="mended", ok=True),
            event("job.ran", job="broken", ok=False),
        ]
    )
    review = to_review(facts, lesson_rows(facts, {}, DEFAULTS))
    names = {
        cause: [item["lesson"] if "lesson" in item else item[0] for item in items] for cause, items in review.items()
    }
    assert {cause: found for cause, found in names.items() if found} == {
        "failing": ["A"],
        "missed": ["D"],
        "hooks": ["codex"],
        "jobs": ["broken"],
    }


def test_text_stays_text_and_secrets_stay_out():
    title = "<script>x</script> {{ 7*7 }} 配置 \udc80\u202e DB_PASSWORD=hunter2"
    events = [event("lesson.recorded", lesson="a; b", title=title, origin="fix")]
    assert "<script" not in page(events)
    assert "<script>x</script> {{ 7*7 }} 配置 DB_PASSWORD=[REDACTED]" in words(events)
    assert "scars mark 'a; b' accepted" in words(events)


def test_unknown_types_and_newer_formats_are_no_events():
    assert "No events yet" in words([event("comet.seen"), event("lesson.shown", v=2), {}])


def test_the_page_is_bounded():
    events = [
        event(kind, f"{2000 + n % 20}-01-01", lesson=f"L{n}", session=f"s{n}", title="x" * 999, origin="fix", chars=n)
        for n in range(1000)
        for kind in ("lesson.recorded", "lesson.shown")
    ]
    assert len(page(events)) < 200_000
    assert "Not listed: 800 lessons" in words(events)


LOG = list(example_log(60))
# The same events, as another clone derived them later.
TWINS = [twin | {"ts": "2026-09-03T23:00:00Z"} for twin in LOG if twin["type"] != "lesson.recorded"]


@settings(max_examples=5, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_order_and_duplicates_change_nothing(rng):
    events = LOG + LOG + TWINS
    rng.shuffle(events)
    assert page(events).splitlines() == page(LOG).splitlines()


ANYTHING = st.sampled_from([None, True, False, -1, 7, 1.5, "", "A", "skill", "0001-01-01", "9999-12-31", [], {"a": 1}])
FIELDS = "v id ts session chars pause success missed kind title status host job ok level step successes failures"
ODD_EVENTS = st.fixed_dictionaries(
    {"type": st.sampled_from(sorted(ADDERS)), "lesson": st.just("A") | ANYTHING},
    optional=dict.fromkeys(FIELDS.split(), ANYTHING),
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(ODD_EVENTS, min_size=20, max_size=40))
def test_malformed_events_still_give_a_page(events):
    assert page(events).endswith("</html>\n")


def test_a_titles_code_spans_are_set_as_code_and_hold_only_text():
    title = "Use `a<b>` or ``x`y``, not ` <i>"
    assert "Use <code>a&lt;b&gt;</code> or <code>x`y</code>, not ` &lt;i&gt;" in page(
        [event("lesson.recorded", title=title)]
    )


def test_an_override_is_a_failure_and_no_repeated_mistake():
    overrides = [event("lesson.outcome", success=False, result="overridden") for _ in range(3)]
    text = words([*overrides, event("lesson.outcome", success=True, result="heeded")])
    assert (
        "0 repeated mistakes" in text and "1 heeded, 3 overridden" in text and "overridden in 3 of 4 sessions" in text
    )
