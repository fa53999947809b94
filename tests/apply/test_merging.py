from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from scars.apply.merge_driver import git_merge
from scars.apply.merging import merge
from scars.lessons.reading import parse_lesson
from scars.lessons.writing import set_fields
from scars.markdown.blocks import set_block

merged = partial(merge, merge_text=partial(git_merge, marker_size=7))
CHANGES = st.lists(
    st.sampled_from(
        [
            *({"trigger_count": count} for count in (1, 2)),
            *({"success_rate": rate, "outcomes": 2} for rate in (0.5, 1.0)),
            *({"last_seen": f"2027-01-0{day}"} for day in (1, 2)),
            {"promoted_to": ["MEMORY.md"]},
            {"related_skills": ["scars-x"]},
        ]
    ),
    max_size=4,
)
BASES = [
    "---\nid: a\n---\n# A\n",
    "\ufeff---\r\nTrigger-Count: 0\r\npromoted_to:\r\n  - A.md\r\nid: a\r\n---\r\n# A",
    "# A\n",
]


def changed(text, changes):
    for change in changes:
        text = set_fields(text, change)
    return text


@settings(max_examples=40)
@given(st.sampled_from(BASES), CHANGES, CHANGES, CHANGES)
def test_our_lines_never_conflict(start, earlier, ours, theirs):
    sides = [changed(start, earlier + later) for later in ([], ours, theirs)]
    text, clean = merged("memory/lessons/a.md", sides)
    assert clean
    assert text.lower().count("count:") <= 1
    counts = [parse_lesson(side, "a.md")["trigger_count"] or 0 for side in (text, *sides[1:])]
    assert counts[0] == max(counts[1:])


def test_a_new_block_beside_a_persons_new_line():
    base = "# Memory\n- one"
    text, clean = merged("MEMORY.md", [base, set_block(base, "lessons", "## Ours\n- Rule (a)"), base + "\n- two\n"])
    assert (text, clean) == (set_block(base + "\n- two\n", "lessons", "## Ours\n- Rule (a)"), True)


def test_a_demotion_and_a_promotion():
    sides = [set_block("", "lessons", "\n".join(f"- Rule ({name})" for name in names)) for names in ("ab", "a", "abc")]
    assert merged("AGENTS.md", sides) == (set_block("", "lessons", "- Rule (a)\n- Rule (c)"), True)


def test_both_sides_of_a_tracked_daily_log_are_kept():
    assert merged("memory/2027-01-02.md", ["a\n", "a\nb\n", "a\nc\n"]) == ("a\nb\nc\n", True)
    assert not merged("memory/2027-01-02.md", ["a\n", "b\n", "c\n"])[1]
