import json
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scars.lessons.imports import import_events, read_notes
from scars.lessons.learnings import read_entry
from scars.lessons.reading import parse_lesson
from scars.lessons.splitting import split

FORMATS = Path(__file__).parents[1] / "fixtures/formats"
EXPECTED = [json.loads(line) for line in (FORMATS / "expected.jsonl").read_text("utf-8").splitlines()]
CASES = pytest.mark.parametrize("case", [c for c in EXPECTED if "learnings/" in c["file"]], ids=lambda c: c["file"])


def text_of(case):
    return (FORMATS / case["file"]).read_bytes().decode("utf-8", "replace")


def imported(text, source="LEARNINGS.md", earlier=()):
    return list(import_events(read_notes(text, source).notes, [], lambda _: [], earlier))


@CASES
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_fixture(case, end):
    entries = [read_entry(piece)._asdict() for piece in split(text_of(case).replace("\n", end), "LEARNINGS.md").pieces]
    assert [{key: entry[key] for key in item} for entry, item in zip(entries, case["items"], strict=True)] == case[
        "items"
    ]


@CASES
def test_each_entry_becomes_one_valid_lesson(case):
    events = imported(text_of(case), "notes.md")
    assert len({event["file"] for event in events}) == case["entries"]
    for event, item in zip(events, case["items"], strict=True):
        lesson = parse_lesson(event["markdown"], event["file"])
        assert next(yaml.safe_load_all(event["markdown"]))["id"] == event["lesson"] == lesson["id"]
        assert all(lesson[key] == item[key] for key in ("date", "priority", "status") if key in item)


def test_upkeep_of_the_original_adds_only_what_is_new():
    old = "## [LRN-20260101-001] correction\n**Status**: pending\n### Summary\nUse uv.\n"
    new = "## [LRN-20260101-001] correction\n### Summary\nUse ruff.\n" + old.replace("pending", "resolved")
    first = imported(old)
    (second,) = imported(new, earlier=first)
    assert second["title"] == "Use ruff."
    assert second["file"] != first[0]["file"]


def test_only_an_error_with_a_fix_is_a_lesson():
    text = "## [ERR-1] a\nIt broke.\n## [ERR-2] b\n### Suggested Fix\nRetry.\n## [FEAT-3] c\nMore.\n"
    assert [event["file"] for event in imported(text)] == ["errors/ERR-1.md", "ERR-2.md", "feature-requests/FEAT-3.md"]


@pytest.mark.parametrize("name", ["../../x", "/etc/x", "a b", "README", "...", "_hidden", "template", "长" * 200])
def test_an_id_is_never_a_path(name):
    (event,) = imported(f'---\nid: "{name}"\n---\nBody\n', "x.md")
    assert event["file"] == event["lesson"] + ".md" == parse_lesson(event["markdown"], "x.md")["id"] + ".md"
    assert event["lesson"][0].isalnum() and "/" not in event["file"] and len(event["file"].encode()) < 255
    assert event["lesson"].lower() not in ("readme", "template")


PIECES = [
    "\n",
    "\n## ",
    "\n### ",
    "[ERR-1]",
    "2026-01-02",
    "**ID**: ",
    "**Status**:",
    "|",
    "FR-1",
    "```",
    "x",
    "---",
    " ",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
@example("\n## [ERR-1]\n## [ERR-1]")
def test_a_second_import_of_any_text_adds_nothing(text):
    assert imported(text, earlier=imported(text)) == []
