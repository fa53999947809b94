"""What flows from a host through the filters, and back. Filters pass on the fields that they do not know."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

from scars.base.records.event import Event
from scars.base.records.unchecked import Record


class Wording(TypedDict):
    """What one of a file's several lessons says."""

    title: str
    checklist: list[str]
    advice: str


class Match(TypedDict, total=False):
    """A lesson that applies to an action."""

    lesson: str
    score: float
    why: list[str]
    sure: bool  # by what its author spelled out, not by shared words
    exact: bool
    fix: bool  # it knows this failure
    corrected: bool
    pause: bool
    file_id: int  # in the index; only until `scan` has looked the lesson up
    entry: Wording  # likewise: which of a file's several lessons it is
    part: str  # a checksum of that entry, which stays
    # Of a broken rule.
    rule: str  # its moment
    then: str
    file: str
    line: int
    lines: list[int]
    # What the later filters need to know of the lesson.
    title: str
    path: str
    state: str
    origin: str | None
    priority: str
    checklist: list[str]
    advice: str
    successes: int
    failures: int
    failing: bool
    overruled: bool
    # From the gate.
    key: str
    round: int
    for_person: bool


class Hit(TypedDict, total=False):
    """A passage that a search found."""

    source: str
    layer: str
    path: str
    line: int
    text: str
    rank: float


class Hint(TypedDict):
    """A line of our own for the agent."""

    kind: str
    text: str


class Action(TypedDict, total=False):
    """Something that the user or the agent does. docs/events.md explains the fields."""

    action: str  # prompt, exec, write, read or other
    text: str
    target: str
    keywords: list[str]
    id: str
    ts: str
    host: str
    session: str
    agent: str  # the subagent
    cwd: str
    branch: str
    automated: bool
    # Of a tool call.
    tool: str
    input: Record
    ok: bool
    output: str
    denied: bool  # it never ran
    refused: bool  # by the user
    rejected: bool  # by the host, before any hook
    interrupted: bool
    # Of a write.
    old: str
    whole: bool
    created: bool
    deleted: bool
    from_diff: bool
    lines: list[int]
    # Of a prompt.
    command: str  # a slash command's name
    mid_turn: bool
    in_group: bool  # of a chat, where it may be anyone's
    interrupts: bool
    refuses: str  # a call's id
    answers: str  # the agent's question
    # Of the agent's own words.
    role: str
    finish: bool
    # What filters add.
    matches: list[Match]
    hits: list[Hit]
    hints: list[Hint]
    reactions: list[Event]
    malformed_rules: list[str]
    unchecked: list[str]  # the lessons whose regex ran out of time on it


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
    headless: NotRequired[bool]  # no person watches this session
    continued: NotRequired[bool]  # at the end of a turn: a hook has sent the agent back in this turn already


class Reply(TypedDict, total=False):
    """The answer to a hook call, in the same terms for every host. An empty one says nothing."""

    text: str  # for the model
    decision: Literal["advise", "pause", "ask", "send_back"]  # `advise` when absent
    notice: str  # a line for the person, which the model does not read
