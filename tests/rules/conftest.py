import pytest

from scars.index.single_lesson import matcher_for
from scars.lessons.reading import parse_lesson


@pytest.fixture
def verdict():
    """What a lesson file's front matter says to one action, by way of the real index."""

    def of(front_matter, kind, text="", body="# A lesson", **more):
        lesson = parse_lesson(f"---\n{front_matter}\n---\n{body}\n", "a.md")
        matches = matcher_for(lesson, "/work")({"action": kind, "text": text, **more})
        if not matches:
            return "silent"
        return matches[0].get("then") or ("sure" if matches[0]["sure"] else "relevant")

    return of
