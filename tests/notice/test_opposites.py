import pytest

from scars.lessons.reading import parse_lesson
from scars.lessons.writing import render_lesson
from scars.notice.opposites import relation
from scars.notice.plain.reader import rules_in


def lesson(title):
    rule = [*rules_in(title), {"before": "start"}][0]
    return parse_lesson(render_lesson({"title": title, "rule": rule}, ""), "a.md")


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("use pnpm, not npm", "use npm from now on", "contradiction"),
        ("use pnpm, not npm", "never use pnpm", "contradiction"),
        ("never run `make lint`", "always run `make lint` before committing", "contradiction"),
        ("use `a.b()` instead of `c.d()`", "use `c.d()` instead of `a.b()`", "contradiction"),
        ("always add docstrings", "never add docstrings", "contradiction"),
        ("prefer classes, not closures", "prefer closures, not classes", "contradiction"),
        ("always answer in German", "from now on answer in English", "contradiction"),
        ("never use npm", "never run `npm install`", "duplicate"),
        ("never edit `gen/`", "don't touch gen/api.ts", "duplicate"),
        ("always add docstrings", "remember to add docstrings", "duplicate"),
        ("never force push", "use git", None),
        ("never use npm", "never use yarn", None),
        ("always add docstrings", "always add tests", None),
        ("never mock the database in tests", "never reset the database in tests", None),
        ("Never edit `gen/`; run `make proto`", "never run make", None),
    ],
)
def test_two_lessons(one, other, expected):
    assert relation(lesson(one), lesson(other)) == relation(lesson(other), lesson(one)) == expected


def test_a_draft_of_version_0_1_is_taken_at_the_users_words():
    fields = {"title": "Before running `npm install`", "checklist": ['The user said: "no, use pnpm here"']}
    assert relation(parse_lesson(render_lesson(fields, ""), "a.md"), lesson("use npm, not pnpm")) == "contradiction"
