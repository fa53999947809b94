import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.memory.compact import due_weeks, log_day
from scars.memory.digest import Log, extract, extractive_digest


def logs(*texts):
    days = [f"2026-09-{7 + n:02}" for n in range(len(texts))]
    return [Log(f"memory/{day}.md", day, text, len(text.encode())) for day, text in zip(days, texts, strict=True)]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Lunch was long. We decided to keep\nthe old oven. It rained.", ["Decisions"]),
        ("- Wir haben uns für Roggen entschieden", ["Decisions"]),
        ("- 决定改用周报", ["Decisions"]),
        ("## Decisions\n- Rye on Mondays\n## Weather\n- Rain all day", ["Decisions", "Also"]),
        ("**Key decisions:**\n- Rye on Mondays\n\n**Weather:**\n- Rain all day", ["Decisions", "Also"]),
        ("- 📌 Next:\n  - Order flour\n  - ✅ Order salt\n- Rain all day", ["Open tasks", "Also"]),
        ("## 10:30 Decided to close on Mondays\n- Sales were low", ["Decisions", "Also"]),
        ("# Todo app\n- Rain all day\n- 09:30 Asked: we need to sort the list", ["Also"]),
        ("- 09:30 Corrected: use grams", ["Corrections"]),
        ("- **Korrektur:** Gramm statt Unzen", ["Corrections"]),
        ("- 单位搞错了，应该用克", ["Corrections"]),
        ("- [ ] order flour\n- [x] order salt", ["Open tasks"]),
        ("## 待办\n- 订购面粉两袋", ["Open tasks"]),
        ("- Die Waage muss noch geeicht werden", ["Open tasks"]),
        ("- 09:30 Changed: `todo.py`\n- 09:31 Asked: what have we decided?\n```\nTODO: code\n```", []),
    ],
)
def test_what_is_kept(text, kinds):
    assert [item.kind for item in extract(logs(text))] == kinds


def test_a_task_ticked_off_later_is_not_open():
    week = logs(
        "- [ ] Order flour\n- TODO: fix the scale\n- [ ] Paint", "- [x] order flour.\n- [x] Fix the scale\n- [ ] Paint"
    )
    assert [item.text for item in extract(week)] == ["Paint"]


def test_a_flood_of_one_kind_starves_no_other():
    digest = extractive_digest("W", logs("- [ ] Paint\n" + "".join(f"- Decided on plan {n}\n" for n in range(99))))
    assert "- [ ] Paint [09-07](../2026-09-07.md)\n" in digest
    assert "plan 98" in digest


LINES = st.builds(
    str.__add__, st.sampled_from(["- [ ] ", "决定", "- ", "## TODO\n", "Corrected: "]), st.text(max_size=99)
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(LINES, min_size=9, max_size=40).map("\n".join), max_size=3))
def test_a_digest_is_at_most_a_fifth(texts):
    assert len(extractive_digest("2026-W37", logs(*texts)).encode()) * 5 <= len("".join(texts).encode())


def test_a_sunday_run_takes_the_week_so_far_and_leaves_that_day_to_the_next():
    days = {day: day for day in ("2026-09-07", "2026-09-12", "2026-09-13")}
    assert due_weeks(days, [], "2026-09-12") == {}
    assert due_weeks(days, [], "2026-09-13") == {"2026-W37": ["2026-09-07", "2026-09-12"]}
    assert due_weeks(days, [], "2026-10-13") == {"2026-W37": list(days)}
    assert due_weeks({"sunday": "2026-09-13"}, [{"week": "2026-W37"}], "2026-09-20") == {"2026-W38": ["sunday"]}


def test_which_names_are_logs():
    names = ["2026-09-07.md", "2026-09-07-1430.md", "daily/20260907.md", "report-2026-09-07.md", "2026-13-07.md"]
    assert [log_day(f"memory/{name}") for name in names] == ["2026-09-07"] * 3 + [None] * 2
