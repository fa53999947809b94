import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.lessons.reading import parse_lesson

FORMATS = Path(__file__).parents[1] / "fixtures/formats"
EXPECTED = [json.loads(line) for line in (FORMATS / "expected.jsonl").read_text("utf-8").splitlines()]


def lesson(front="", body="", path="memory/lessons/x.md"):
    return parse_lesson(f"---\n{front}\n---\n{body}", path)


@pytest.mark.parametrize("case", [c for c in EXPECTED if c["file"].startswith("lessons/")], ids=lambda c: c["file"])
def test_fixture(case):
    path = FORMATS / case["file"]
    read = parse_lesson(path.read_bytes().decode(), case["file"])
    wanted = case["items"][0] | {"id": case["items"][0]["id"] or path.stem}
    assert {key: read[key] for key in wanted} == wanted
    assert read["advice"]


@pytest.mark.parametrize(
    ("front", "folder", "state"),
    [
        ("status: pending", "", "confirmed"),
        ("Status: Won't fix", "", "retired"),
        ("status: wont_fix", "", "retired"),
        ("status: superseded by L-9", "", "retired"),
        ("superseded_by: L-9", "", "retired"),
        ("superseded_by: null", "", "confirmed"),
        ("enabled: No", "", "retired"),
        ("status: draft", "", "draft"),
        ("status: pending", "drafts/", "draft"),
        ("status: ✅ 已确认", "drafts/", "confirmed"),
        ("status: rejected", "drafts/", "retired"),
    ],
)
def test_state(front, folder, state):
    assert lesson(front, path=f"memory/lessons/{folder}x.md")["state"] == state


@pytest.mark.parametrize(
    "spelling",
    ["2026-9-14", "2026/09/14", "20260914", "14.09.2026", "9/14/2026", "14/09/2026", "Sep 14, 2026", "2026年9月14日",
     "14. September 2026", "2026-09-14T23:00:00-0700", "Monday, 14th Sept 2026"],
)  # fmt: skip
def test_date_spellings(spelling):
    assert lesson(f"date: {spelling}")["date"] == "2026-09-14"


@pytest.mark.parametrize("line", ["date: 01/02/2026", "date: 2026-02-30", "success_rate: 7", "priority: soon"])
def test_what_cannot_be_read_is_named(line):
    key = line.partition(":")[0]
    assert lesson(line)[key] is None
    assert lesson(line)["warnings"][0].startswith(key)


def test_keys_in_any_spelling():
    read = lesson("Priority: HIGH # why\nTrigger:\n\tKeywords: [甲，乙]\n\tactionType: Bash\nSuccess-Rate: 75%")
    assert (read["priority"], read["keywords"], read["action_type"]) == ("high", ["甲", "乙"], "exec")
    assert read["success_rate"] == 0.75


def test_checklist_from_the_body_leaves_out_samples():
    body = "# T\n- a remark\n- [ ] first\n\n---\n* [x] second\n```\n- [ ] sample\n```\n"
    assert lesson(body=body)["checklist"] == ["first", "second"]
    assert lesson("checklist:\n- rows: equal\n- no", body)["checklist"] == ["rows: equal", "no"]


def test_advice_prefers_the_fix():
    assert lesson(body="# T\nIt broke.\n## The right way\nUse uv.\n## Cause\npip")["advice"] == "Use uv."
    assert lesson(body="# T\n<!-- fill in -->\nUse uv.\n**Status**: open")["advice"] == "Use uv."


def test_a_blocking_hookify_rule_keeps_all_its_conditions():
    read = lesson(
        "event: file\naction: block\nconditions:\n"
        "  - field: file_path\n    operator: ends_with\n    pattern: .env\n"
        "  - field: new_text\n    operator: not_contains\n    pattern: EXAMPLE"
    )
    assert (read["priority"], read["action_type"], read["patterns"]) == ("high", "write", [r"\.env$"])
    assert read["conditions"][1] == {"field": "new_text", "operator": "not_contains", "pattern": "EXAMPLE"}


PIECES = ["---\n", "\n", "  ", "- ", ": ", "trigger", "date", "event: bash\n", "conditions", "checklist", "[", "]", "{"]
PIECES += [
    "}",
    '"',
    "'",
    "\\",
    "#",
    "|",
    ">",
    ",",
    "1",
    "²",
    "**",
    "```",
    "\r",
    "\t",
    "enabled",
    "success_rate",
    "\xa0",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_a_lesson(text):
    assert json.dumps(lesson(text, text), allow_nan=False)


@pytest.mark.parametrize(
    ("front", "path"),
    [("datum: 08.11.2026", "a.md"), ("日期: 2026年11月8日", "a.md"), ("area: oven", "cocoa-2026-11-08.md")],
)
def test_a_date_under_another_name_or_at_the_end_of_the_files(front, path):
    assert parse_lesson(f"---\n{front}\n---\n# Sift it\n", path)["date"] == "2026-11-08"
