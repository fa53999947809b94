"""Broken rules as a linter reports them: a line each, which begins with the file and line."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from scars.base.plain_text import plain

if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Action, Match

LINE_CHARS = 300


class Finding(NamedTuple):
    text: str
    fails: bool  # a rule that only advises does not


def findings(action: Action) -> Iterator[Finding]:
    """A lesson that is merely relevant is no finding. A rule that could not be read is: it may be broken too."""
    for match in action.get("matches", []):
        if "then" not in match:
            continue
        fails = match["then"] != "advise"
        title = plain(match.get("title", ""), LINE_CHARS)
        why = plain("; ".join(map(str, match.get("why", []))), LINE_CHARS)
        for place in _places(match, action):
            yield Finding(
                f"{place}: {'error' if fails else 'note'}: {title} [{plain(match['lesson'], 200)}] ({why})", fails
            )
    for lesson in action.get("unchecked", []):
        place = plain(action.get("target") or action.get("text") or "the end of the turn", LINE_CHARS)
        yield Finding(f"{place}: error: not checked, since the regex of [{plain(lesson, 200)}] takes too long", True)
    for problem in action.get("malformed_rules", []):
        yield Finding(plain(problem, 2 * LINE_CHARS), fails=True)


def _places(match: Match, action: Action) -> list[str]:
    file = plain(match.get("file") or action.get("target") or action.get("text") or "the end of the turn", LINE_CHARS)
    first = [match["line"]] if "line" in match else []
    return [f"{file}:{number}" for number in match.get("lines", first)] or [file]
