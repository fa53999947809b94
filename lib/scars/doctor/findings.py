"""The three levels of a finding. Only a problem makes `doctor` end with status 1."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypedDict, Unpack


class Subject(TypedDict, total=False):
    """What a finding is about, for a program that reads it."""

    check: str  # `examine` adds it
    host: str
    job: str
    last_call: str
    last_run: str
    kind: str
    lesson: str
    lessons: list[str]
    path: str
    ref: str | None
    source: str


class Finding(Subject):
    level: Literal["ok", "note", "problem"]
    message: str
    remedy: str | None


def ok(message: str, **subject: Unpack[Subject]) -> Finding:
    return {"level": "ok", "message": message, "remedy": None, **subject}


def note(message: str, remedy: str, **subject: Unpack[Subject]) -> Finding:
    return {"level": "note", "message": message, "remedy": remedy, **subject}


def problem(message: str, remedy: str, **subject: Unpack[Subject]) -> Finding:
    return {"level": "problem", "message": message, "remedy": remedy, **subject}


def or_ok(findings: Iterable[Finding], message: str) -> list[Finding]:
    return list(findings) or [ok(message)]
