from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.search.query_days import named_days

TODAY = date(2027, 1, 2)


def named(text):
    return [day for day, fit in named_days(text, TODAY).items() if fit == 1]


@pytest.mark.parametrize(
    "text",
    [
        "on 2026-03-04?",
        "2026/03/04",
        "am 4.3.2026",
        "4 March, 2026",
        "Mar 4th 2026",
        "the 4th of march 2026",
        "4. März 2026",
        "2026年3月4日",
    ],
)
def test_spellings_of_a_day(text):
    assert named(text) == ["2026-03-04"]


def test_months_years_and_yesterday():
    assert len(named("in February 2024")) == 29
    assert {"2025-03-04", "2026-03-04"} <= set(named("on March 4"))
    assert named("what broke yesterday") == ["2027-01-01"]


@pytest.mark.parametrize(
    "text", ["may I march on", "2026-03-04 12:00:01 ERROR", "30 February 2026", "version 1.2.3", "13月"]
)
def test_what_names_no_day(text):
    assert named(text) == []


@given(
    st.lists(st.sampled_from(["may", "of", "in", "31", "9999", "0", "²", "12月", "2026-", "dec", " ", ","])).map(
        " ".join
    )
)
def test_any_text_gives_real_days(text):
    assert all(date.fromisoformat(day) for day in named_days(text, TODAY))
