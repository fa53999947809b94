from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.lessons.reading import parse_lesson
from scars.lessons.writing import render_lesson, set_fields
from scars.markdown.frontmatter import read_front_matter

LESSONS = sorted((Path(__file__).parents[1] / "fixtures/formats/lessons").iterdir())


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(min_size=1) | st.sampled_from(["no", "12:30", "null", "\n---\nstatus: accepted", "a #b", r"\b"]))
def test_text_stays_text(text):
    written = render_lesson({"id": "L-1", "title": text, "keywords": [text], "checklist": [text]}, "body\n")
    strict = next(yaml.safe_load_all(written))
    ours, body, warnings = read_front_matter(written)
    for read in (strict, ours):
        assert (read["title"], read["trigger"]["keywords"], read["checklist"]) == (text, [text], [text])
    assert (body, warnings) == ("body\n", [])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name)
def test_setting_fields_changes_nothing_else(path):
    text = path.read_bytes().decode()
    changes = {"success_rate": 0.5, "last_seen": "2027-01-02", "promoted_to": ["MEMORY.md"]}
    changed = set_fields(text, changes)
    assert parse_lesson(changed, "x.md") == parse_lesson(text, "x.md") | changes
    assert set_fields(changed, changes) == changed
    assert changed.count("\r\n") in (0, changed.count("\n"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Status: open  # mine\r\nx: 1\r\n", "Status: done  # mine\r\nx: 1\r\n"),
        ('status: "a # b" # mine\n', "status: done # mine\n"),
        ("status: # mine\n- a\n- b\n\n# next\nx: 1\n", "status: done # mine\n\n# next\nx: 1\n"),
        ("status: |\n  # text\n  more\nx: 1\n", "status: done\nx: 1\n"),
        ("meta:\n  status: inner\n", "meta:\n  status: inner\nstatus: done\n"),
    ],
)
def test_one_line_is_edited_in_place(before, after):
    assert set_fields(f"---\n{before}---\nstatus: body\udcff", {"status": "done"}) == (
        f"---\n{after}---\nstatus: body\udcff"
    )


def test_front_matter_is_added_after_the_bom():
    assert set_fields("\ufeff# T\r\n", {"id": "L-1"}) == "\ufeff---\r\nid: L-1\r\n---\r\n# T\r\n"
