"""Which files hold several lessons, and that cutting one loses nothing silently."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.lessons.imports import read_notes
from scars.lessons.reading import parse_lesson


def titles(text, source):
    notes = read_notes(text, source).notes
    return [note.folder + parse_lesson(note.markdown, f"{note.name}.md")["title"] for note in notes]


@pytest.mark.parametrize("source", [".learnings/2027-03-05-printer.md", "docs/printer-learnings.md", "lessons.md"])
@pytest.mark.parametrize(
    "body",
    [
        "**Date:** 2027-03-05\n## What I Learned\n- Never power-cycle it.\n### Spooler\n- **Solution:** split the job.",
        "## Problem\nIt jams.\n## Solution\n### Warm it\n**Fix:** ten minutes.\n### Feed it\n**Fix:** one by one.",
        "Warm it for ten minutes before the first label.",
    ],
)
def test_a_write_up_is_kept_whole(source, body):
    text = f"# Label printer jams\n\n{body}\n"
    assert [note.markdown for note in read_notes(text, source).notes] == [text]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "body",
    [
        "## Log\n**Date:** 2027-02-01\n**Mistake:** Guessed.\n**Rule:** Weigh the salt\n\n"
        "**Date:** 2027-02-09\n**Mistake:** Rushed.\n**Rule:** Warm the printer",
        "- Date: 2027-02-01\n- Prevention rule: Weigh the salt\n\n"
        "- Date: 2027-02-09\n- Prevention rule: Warm the printer",
        "## 2026-11-05 notes\n### [best_practice] Weigh the salt\nAlways.\n### [insight] Warm the printer\nOften.",
        "## Promoted notes\n### Weigh the salt\n- Action: Use scales.\n### Warm the printer\n- Action: Wait.",
        "## Weigh the salt\nIt slows the rise.\n## Warm the printer\nIt jams when cold.",
        "- Weigh the salt\n- Warm the printer\n  - for ten minutes",
        "## 2027-02-01\n1. Weigh the salt\n2. Warm the printer",
        "| Date | Mistake | Rule |\n|---|---|---|\n| 2027-02-01 | x | Weigh the salt |\n"
        "| 2027-02-02 | y | Warm the printer |",
        "## Entry template\n**Date:** YYYY-MM-DD\n"
        "## 2027-02-01: Weigh the salt\nx\n## [2027-02-02] Warm the printer\ny",
    ],
)
def test_a_collection_is_split(body, end):
    text = f"\ufeff# Lessons\n\n{body}\n".replace("\n", end)
    assert titles(text, "tasks/lessons.md") == ["Weigh the salt", "Warm the printer"]


@pytest.mark.parametrize(("story", "fix"), [("Problem", "Rule"), ("Ongelma", "Ratkaisu")])
def test_headings_with_the_same_parts_are_lessons_in_any_file(story, fix):
    entries = [f"## {title}\n**{story}:** It went wrong.\n**{fix}:** Take care.\n" for title in ("The salt", "The van")]
    assert titles("# Tuesday\n" + "".join(entries), "tuesday.md") == ["The salt", "The van"]


def test_an_item_keeps_the_words_that_it_stood_under():
    assert titles("# Lessons\n## Never\n- skip the backup\n- deploy on Friday\n", "lessons.md") == [
        "Never: skip the backup",
        "Never: deploy on Friday",
    ]
    first, _ = read_notes("# Lessons\n## Don't\n- skip the backup\n- deploy on Friday\n", "lessons.md").notes
    assert parse_lesson(first.markdown, "a.md")["advice"] == "Don't: skip the backup"
    (note,) = read_notes("# Lessons\nNever do these:\n- skip the backup\n- deploy on Friday\n", "lessons.md").notes
    assert "Never do these:\n- skip the backup" in note.markdown


@pytest.mark.parametrize(
    "fix",
    [
        "- Do differently: Use find.",
        "- Mitigation: Use find.",
        "**修法**：改用 find。",
        "**Korjaus**: Use find on that runner instead.",
    ],
)
def test_an_error_that_states_its_fix_is_a_lesson(fix):
    text = f"# Errors\n## 2026-11-02 fd is missing\n**Error**: not found\n{fix}\n"
    text += "## 2026-11-03 feed is down\n**Error**: timeout\n"
    assert titles(text, "ERRORS.md") == ["fd is missing", "errors/feed is down"]


def test_an_entry_without_a_heading_is_not_titled_by_its_fields():
    text = "## 2026-11-10 14:00:00\n**ID**: error-001\n**错误信息**: No such glaze\n**解决方案**: 先搜索\n"
    assert titles(text, "ERRORS.md") == ["No such glaze"]


SHAPES = (
    *(
        "## {} a b c d",
        "### {} a b c d",
        "## 2027-01-02: {}",
        "## [LRN-20270102-001] {}",
        "## Log\n{}",
        "## Solution\n{}",
    ),
    *(
        "## Template\n{}",
        "## 2027-01-03\n{}",
        "- {} and so on",
        "- {}:",
        "**Rule:** {}",
        "**Date:** {}",
        "\n{}",
        "  {}",
    ),
    *("| {} | b |", "| Mistake | Rule |\n| {} | b |", "```\n{}\n```", "# {}", "## {}", "### Problem\n{}"),
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(SHAPES), min_size=1, max_size=8), st.sampled_from(["lessons.md", "notes.md"]))
def test_every_word_is_imported_or_the_user_is_told(shapes, source):
    words = [f"word{letter}" for letter in "abcdefgh"]
    text = "# Lessons\n" + "\n".join(shape.format(word) for shape, word in zip(shapes, words, strict=False))
    reading = read_notes(text, source)
    kept = "".join(note.markdown for note in reading.notes)
    body = [line for line in text.split("\n") if not line.startswith("#")]
    lost = [word for word in words if any(word in line for line in body) and word not in kept]
    assert reading.notes or reading.skipped
    assert not lost or reading.skipped or reading.remarks


def test_a_lesson_about_dates_is_no_template():
    text = "# Lessons\n## Write every date as YYYY-MM-DD\nIt sorts.\n## [YYYY-MM-DD] Title\nWhat happened.\n"
    assert titles(text, "lessons.md") == ["Write every date as YYYY-MM-DD"]


def test_an_entry_with_a_story_and_two_rules_stays_whole():
    text = "# Lessons\n## The till broke\nA rename missed it.\n\n**Rule:** Search first.\n**Rule:** Run the tests.\n"
    assert titles(text, "lessons.md") == ["The till broke"]
