"""A lesson, and the rule that says when it is broken."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

# Every condition that is present must hold; a list means any of its items.
# Written as a call, since `except` is a keyword.
Conditions = TypedDict(
    "Conditions",
    {
        "commands": list[str],
        "files": list[str],
        "tools": list[str],
        "input": list[str],
        "typed": list[str],
        "unless_typed": list[str],
        "imports": list[str],
        "unquoted": list[str],
        "except": list[str],
        "adds": str,  # a regex
        "spelled": str,  # a regex
        "existing": bool,
        "branch": list[str],
        "edited": list[str],
        "unless_ran": list[str],
        "unless_changed": list[str],
        "unless_asked": list[str],
    },
    total=False,
)


class Rule(Conditions):
    """When a lesson is broken. `rules.checking.checked_rule` makes one from what an author wrote."""

    before: Literal["run", "edit", "read", "tool", "finish", "start"]
    then: NotRequired[Literal["pause", "advise", "ask"]]  # absent: pause


class FieldTest(TypedDict):
    """One of hookify's conditions."""

    field: str
    operator: str
    pattern: str


class Check(Conditions):
    """A rule as the index files it, or a part of a trigger or a hookify rule in the same terms (rules/triggers.py).

    Only one that has `then` is broken; any other just makes its lesson relevant.
    """

    before: str  # a rule's moment, or `call` for any action of the `kinds`
    then: NotRequired[str]
    paths: NotRequired[list[str]]
    exact_command: NotRequired[str]
    exact_file: NotRequired[str]
    kinds: NotRequired[list[str]]
    fields: NotRequired[list[FieldTest]]


class LessonFields(TypedDict, total=False):
    """The front matter of a lesson that is about to be written. What is None or empty is left out."""

    id: str
    title: str
    date: str
    area: str
    priority: str
    status: str
    origin: str
    rule: Rule | None
    keywords: list[str]
    action_type: str
    context: str
    commands: list[str]
    paths: list[str]
    exact_command: str | None
    exact_file: str | None
    must_match: list[str]
    must_not_match: list[str]
    checklist: list[str]
    pattern_key: str
    supersedes: list[str]
    imported_from: str
    written_by: str


class Breach(TypedDict):
    """How an action breaks a rule."""

    why: list[str]  # one entry for each condition that held
    file: NotRequired[str]  # relative to the project
    line: NotRequired[int]
    lines: NotRequired[list[int]]  # all of them, if there are several


class Lesson(TypedDict):
    """One lesson file, read. Every key is present; what the file lacks is None or empty."""

    id: str  # the file's stem when it names none
    title: str
    path: str  # relative to the workspace; absolute for a personal lesson
    state: Literal["draft", "confirmed", "retired"]
    status: str | None  # as written
    priority: Literal["low", "medium", "high", "critical"] | None
    origin: str | None  # "correction" or "fix" when distilled
    date: str | None
    area: str | None
    tags: list[str]
    keywords: list[str]
    action_type: str | None
    context: str | None
    rule: Rule | None  # None too if it is malformed, which `warnings` then says
    commands: list[str]  # command patterns
    paths: list[str]  # path globs
    patterns: list[str]  # regular expressions
    exact_command: str | None
    exact_file: str | None
    errors: list[str]  # text by which the lesson's own failure is known
    must_match: list[str]
    must_not_match: list[str]
    checklist: list[str]
    advice: str  # the prose to show when there is no checklist
    pattern_key: str | None
    promoted_to: list[str]
    related_skills: list[str]
    supersedes: list[str]
    success_rate: float | None
    trigger_count: int | None
    outcomes: int | None  # how many `success_rate` rests on
    first_seen: str | None
    last_seen: str | None
    body: str
    warnings: list[str]
    conditions: NotRequired[list[FieldTest]]  # only in a hookify rule; all must hold
    description: NotRequired[str]  # this and the following only where other tools' files have them
    symptoms: NotRequired[list[str]]
    severity: NotRequired[str]  # as written, if it stands in for `priority`
    imported_from: NotRequired[str]
