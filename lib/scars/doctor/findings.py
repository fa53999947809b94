"""The three levels of a finding. Only a problem makes `doctor` end with status 1."""

from __future__ import annotations

from collections.abc import Iterable

from scars.base.records import Record


def ok(message: str, **facts: object) -> Record:
    return {"level": "ok", "message": message, "remedy": None, **facts}


def note(message: str, remedy: str, **facts: object) -> Record:
    return {"level": "note", "message": message, "remedy": remedy, **facts}


def problem(message: str, remedy: str, **facts: object) -> Record:
    return {"level": "problem", "message": message, "remedy": remedy, **facts}


def or_ok(findings: Iterable[Record], message: str) -> list[Record]:
    return list(findings) or [ok(message)]
