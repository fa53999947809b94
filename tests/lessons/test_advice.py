"""A lesson shows its fix, and not its story."""

import pytest

from scars.lessons.reading import parse_lesson

STORY = "The ovens both took the same order, and two trays arrived. " * 8
FIX = "Take the row lock before reading the order."


def read(body, path="a.md"):
    return parse_lesson(f"# Orders are baked twice\n{body}\n", path)


@pytest.mark.parametrize(
    "body",
    [
        f"## Problem description\n{STORY}\n## Solution implemented\n{FIX}",
        f"## 🐛 The problem\n{STORY}\n## ✅ 2. The fix\n{FIX}",
        f"## Original prompt\n> {STORY}\n## What I learned\n{FIX}\n## Key files\n- `oven.py`",
        f"## Problem\n{STORY}\n## Attempted solutions\nA retry.\n## Working solution\n{FIX}",
        f"## What didn't work\n**Solution**: a retry.\n## Solution\n{FIX}",
        f"## Root cause and fix\n{FIX}\n## Related solutions\n- [Timers](b.md)",
        f"- What happened: {STORY}\n- Do differently: {FIX}",
        f"**Problem**\n{STORY}\n\n**Fix**\n{FIX}",
        f"## Problem\n{STORY}\n## Solution\n**Before:** no lock\n\n**After:** {FIX}",
        f"## Problem\n{STORY}\n## Solution\n```sql\n-- Before\nread()\n-- After\n```\n{FIX}",
    ],
)
def test_the_section_that_names_itself_the_fix(body):
    assert read(body)["advice"].removeprefix("-- After ") == FIX


@pytest.mark.parametrize(
    "body",
    [
        f"## Ongelma\n{STORY}\n## Ratkaisu\n{FIX}",
        f"## Sorun\n{STORY}\n## Neden\nNobody held a lock on it.\n## Çözüm\n{FIX}\n## Dosyalar\n- `src/oven.py`",
        f"## Запрос\n> {STORY}\n## Выводы\n{FIX}\n## Ссылки\n- https://example.com",
        f"**Tipo:** erro\n**Contexto:** {STORY}\n\n**Lição:** {FIX}",
        f"- **증상**: {STORY}\n- **원인**: Nobody held a lock on it.\n- **해결**: {FIX}",
        f"## Problem\n{STORY}\n## Wat nu\n{FIX}",
    ],
)
def test_under_headings_that_no_list_has_the_structure_decides(body):
    assert read(body)["advice"] == FIX


def test_a_subheading_of_the_fix_is_shown_with_it():
    body = f"## Problem\n{STORY}\n## Solution\n### Step 1: Claim the order\n{FIX}"
    assert read(body)["advice"] == f"Step 1: Claim the order: {FIX}"


def test_a_list_of_what_not_to_do_keeps_its_heading():
    assert read("## Never\n- skip the backup")["advice"] == "Never: - skip the backup"


def test_a_memory_shows_its_rule_and_how_to_apply_it():
    assert read(f"{FIX}\n\n**Why:** {STORY}\n\n**How to apply:** In every oven.")["advice"] == f"{FIX} In every oven."


def test_a_to_do_list_does_not_take_the_place_of_the_fix():
    lesson = read(f"## Solution\n{FIX}\n## Follow-up\n- [ ] Tell the night shift")
    assert (lesson["checklist"], lesson["advice"]) == ([], FIX)


@pytest.mark.parametrize(
    ("written", "priority"), [("P0", "critical"), ("P1", "high"), ("p2 (soon)", "medium"), ("SEV-3", "low")]
)
def test_ranked_severities(written, priority):
    lesson = parse_lesson(f"---\nseverity: {written}\n---\n# T\n", "a.md")
    assert (lesson["priority"], lesson["warnings"]) == (priority, [])


def test_the_date_of_a_lesson():
    assert parse_lesson('---\ncreated_date: "2026-11-08"\n---\n# T\n', "a.md")["date"] == "2026-11-08"
    assert read(FIX, "lessons/2026-11-09-ovens.md")["date"] == "2026-11-09"
    assert read(FIX, "lessons/2026-ovens.md")["date"] is None
