"""A fact in the log, and a lesson's counts."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from scars.base.records.lesson import Rule


class Phrase(TypedDict):
    """A forgotten text, as a tombstone knows it."""

    length: int
    sketch: str  # a parity bit for each of its first characters
    salt: str
    digest: str
    words: NotRequired[str]  # the text itself: only while `scars forget` runs, and never stored


class Remark(TypedDict, total=False):
    """A part of a message that is meant to last. It has `text`, and one of `rule`, `forgets` and `allows`."""

    text: str
    rule: Rule
    weak: bool  # its cue is often said about the task at hand too
    forgets: str  # the words that name a rule to end
    allows: Rule  # what is no longer forbidden


class StatedRule(TypedDict):
    """A line of an instruction file that states a rule."""

    number: int
    text: str
    rule: Rule
    context: str


class Event(TypedDict, total=False):
    """Any event. Its type's schema in events/ says which of these fields it has, and what each means."""

    # The envelope.
    type: str
    v: int
    id: str
    ts: str
    # Of several kinds.
    file: str
    kind: str
    session: str
    text: str
    output: str
    ref: str
    markdown: str
    agent: str
    on: str
    chars: int
    host: str
    until: str
    key: str
    call: str
    title: str
    # Of change.*
    refused: str
    # Of digest.*
    week: str
    sources: list[str]
    # Of hook.*
    error: str
    event: str
    # Of instructions.*
    stamp: str
    only: list[str]
    rules: list[StatedRule]
    # Of job.*
    job: str
    ok: bool
    started: float
    # Of journal.*
    day: str
    time: str
    # Of lesson.*
    lesson: str
    then: str
    round: int
    retry: bool
    trigger_count: int
    successes: int
    failures: int
    first_seen: str
    last_seen: str
    level: str
    step: int
    into: str
    check: str
    status: str
    by: str
    overridden: int
    success: bool
    result: str
    origin: str
    pattern_key: str
    refs: list[str]
    missed: bool
    early: bool
    absent: bool
    part: str
    pause: bool
    fix: bool
    # Of memory.*
    source: str
    archive: str
    checksum: str
    copy: int
    line: int
    after: list[str]
    gap: int
    opening: str
    last: str
    ids: list[str]
    sessions: list[str]
    phrases: list[Phrase]
    # Of trigger.*
    command: str
    target: str
    remarks: list[Remark]
    chore: str
    follows: str
    failed: str
    instead: str
    trap: str
    name: str
    unless: str
    unpausable: bool
    keywords: list[str]


class Reviewed(TypedDict):
    successes: int
    failures: int
    overridden: int


class Stats(TypedDict):
    lesson: str
    trigger_count: int
    pauses: int
    successes: int
    failures: int
    success_rate: float | None
    unproven: int
    heeded: int
    overridden: int
    repeated: int
    repeats: int
    first_seen: str | None
    last_seen: str | None
    level: str
    step: int
    reviewed: Reviewed  # the counts when it was last accepted
    trend: NotRequired[list[bool]]  # only for a terminal
