import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.memory.compact import due_weeks, log_day
from scars.memory.digest import Log, extract, extractive_digest


def logs(*texts):
    days = [f"2026-09-{7 + n:02}" for n in range(len(texts))]
    return [Log(f"{day}.md", day, text, len(text.encode())) for day, text in zip(days, texts, strict=True)]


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
    assert [log_day(f"memory/{name}", "memory") for name in names] == ["2026-09-07"] * 3 + [None] * 2


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("## Decisions\n- Do NOT do any of these:\n  - skip the proof", "Do NOT do any of these: skip the proof"),
        ("## Decided against\n- a second oven", "Decided against: a second oven"),
        ("## Decisions\n### À éviter\n- skip the proof", "À éviter: skip the proof"),
        ("## Entscheidungen\nAuf keinen Fall:\n1. Hefe weglassen", "Auf keinen Fall: Hefe weglassen"),
        ("- 禁止\n  - 跳过发酵步骤", "禁止: 跳过发酵步骤"),
        ("## Never\n- [ ] skip the proof", "[ ] Never: skip the proof"),
    ],
)
def test_a_line_keeps_the_words_above_it(text, line):
    assert f"- {line} [09-07]" in extractive_digest("W", logs(text + "\n\n" + "| filler |\n" * 99))


def test_a_line_is_not_cut_before_its_negation():
    decided = "- Decided: " + "baking rye on the top shelf, " * 11 + "is not allowed"
    assert "not allowed" in extractive_digest("W", logs(decided + "\n\n" + "| filler |\n" * 200))


@pytest.mark.parametrize(
    "text",
    [
        "- Inbox clear, no new action items.",
        "The mixer is no longer blocked.",
        "## TODO\n- None\n- Nothing open today\n\n---\nWritten by the night shift",
        "## TODO\n\nLast updated: 2026-09-07 21:00\n\n_Saved automatically_",
        "- **Next steps:** none\n- 今天没有待办事项",
        "## Light Sleep\n<!-- host:dreaming:start -->\n- Candidate: decided on rye\n<!-- host:dreaming:end -->",
        "# Session\n\n- **Session Key**: agent:main\n\nuser: You need to run the boot check",
    ],
)
def test_footers_denials_and_a_programs_notes_are_neither_tasks_nor_decisions(text):
    assert {item.kind for item in extract(logs(text))} <= {"Also"}
