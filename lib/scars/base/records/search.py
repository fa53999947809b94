"""What a search works on before it has hits."""

from __future__ import annotations

from typing import NotRequired, TypedDict


class Document(TypedDict):
    """A text that an outside source offers."""

    path: str
    text: str
    line: NotRequired[int]  # where the text starts
    title: NotRequired[str]
    odds: NotRequired[float]  # the source's opinion of it; 1 is neutral
    rank: NotRequired[float]  # which then stands, whatever the words say


class Candidate(TypedDict):
    """A passage, with the share that each of the query's terms has in it and around it."""

    path: str
    line: int
    text: str
    layer: str
    place: int  # its number in its file
    terms: list[str]
    own: dict[str, float]
    before: dict[str, float]  # in the passage before, if that is a question
    nearby: dict[str, float]
    file: dict[str, float]
    day: float | None  # how well its day fits one that the query names


class Probe(TypedDict):
    """How one source fares with a query."""

    source: str
    available: bool
    problem: str | None
    hits: int
    top_rank: float | None
