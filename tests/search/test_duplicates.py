from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from scars.lessons.reading import parse_lesson
from scars.search.duplicates import CANDIDATES, candidates, near_duplicates

DISTINCT = sorted((Path(__file__).parents[2] / "tools/quality/data/web/lessons").glob("*.md"))


def pairs(*texts):
    lessons = [parse_lesson(text, f"{number}.md") for number, text in enumerate(texts)]
    return [(later["id"], earlier["id"]) for later, earlier, _ in near_duplicates(lessons)]


def test_rewordings_are_found_in_english_and_chinese():
    found = pairs(
        "# Take a snapshot before a rollback\nSnapshot the database first.",
        "# 部署之前先备份数据库\n不要跳过备份。",
        "# Snapshot the database before any rollback\nTake the snapshot.",
        "# 部署前先备份数据库\n不能跳过备份。",
    )
    assert found == [("2", "0"), ("3", "1")]


def test_the_same_pattern_key_is_the_same_mistake():
    assert pairs("---\npattern_key: k\n---\n# Apples", "---\npattern_key: k\n---\n# Oranges") == [("1", "0")]


def test_different_lessons_on_one_subject_are_not_duplicates():
    assert len(DISTINCT) > 50 and pairs(*(path.read_text("utf-8") for path in DISTINCT)) == []


def test_empty_lessons_are_not_alike():
    assert pairs("# The", "# The") == []


@given(st.lists(st.frozensets(st.sampled_from("abcdefgh")), max_size=40))
def test_candidates_are_few_earlier_and_share_a_term(meanings):
    for at, earlier in enumerate(candidates(meanings)):
        assert len(earlier) <= CANDIDATES and all(other < at and meanings[other] & meanings[at] for other in earlier)
