"""The shapes of the records. Import this only under TYPE_CHECKING: `typing` costs the hook 4 ms."""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypedDict

# What flows through pipes stays an open dict, since filters pass unknown fields on.
Record = dict[str, Any]
Action = Record
Event = Record
Match = Record
Hit = Record
Stats = Record
Settings = dict[str, Any]


# When a lesson is broken. Every condition that is present must hold; a list means any of its items.
# Written as a call, since `except` is a keyword. `rules.checking.checked_rule` makes one from what an author wrote.
Rule = TypedDict(
    "Rule",
    {
        "before": Literal["run", "edit", "read", "tool", "finish", "start"],
        "commands": NotRequired[list[str]],
        "files": NotRequired[list[str]],
        "tools": NotRequired[list[str]],
        "input": NotRequired[list[str]],
        "typed": NotRequired[list[str]],
        "unless_typed": NotRequired[list[str]],
        "imports": NotRequired[list[str]],
        "unquoted": NotRequired[list[str]],
        "except": NotRequired[list[str]],
        "adds": NotRequired[str],  # a regex
        "existing": NotRequired[bool],
        "branch": NotRequired[list[str]],
        "edited": NotRequired[list[str]],
        "unless_ran": NotRequired[list[str]],
        "unless_changed": NotRequired[list[str]],
        "unless_asked": NotRequired[list[str]],
        "then": NotRequired[Literal["pause", "advise", "ask"]],  # absent: pause
    },
)


# What the evaluator takes: a `Rule`, or a part of a trigger or a hookify rule in the same terms (rules/triggers.py).
# Only one that has `then` is broken; any other just makes its lesson relevant.
Check = Record


class FieldTest(TypedDict):
    """One of hookify's conditions."""

    field: str
    operator: str
    pattern: str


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


class Call(TypedDict):
    """One hook payload, in the same terms for every host."""

    phase: Literal["start", "prompt", "before", "after", "stop", "ignored", "unrecognised"]
    event: str  # the host's own name for it
    session: str
    agent: str  # the subagent, or ""
    cwd: str  # where to look for the workspace
    transcript: str | None
    compacted: bool  # the model has lost what it was told
    actions: list[Action]
    first: NotRequired[bool]  # a prompt that opens its session, from a host that has no event for the start
    continued: NotRequired[bool]  # at the end of a turn: a hook has sent the agent back in this turn already


class Reply(TypedDict, total=False):
    """The answer to a hook call, in the same terms for every host. An empty one says nothing."""

    text: str  # for the model
    decision: Literal["advise", "pause", "ask", "send_back"]  # `advise` when absent
    notice: str  # a line for the person, which the model does not read
