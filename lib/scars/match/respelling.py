"""Matching takes `python3` for `python`, and `podman` for `docker`. A lesson may be about just that difference."""

from __future__ import annotations

from functools import lru_cache

from scars.match.shape import spelling
from scars.rules.shell.commands import commands
from scars.rules.shell.wrappers import program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Lesson, Record

MAX_TRIGGERS = 20

_RECOMMENDS = ("use", "prefer", "nutze", "benutze", "verwende", "nimm", "用")
_AFTER_A_NAME = ("", "`", "here", "in", "for", "on", "instead", "not", "now", "only", "everywhere", "statt")


def recommended_spellings(triggers: list[str], lesson: Lesson) -> list[str]:
    """Other spellings of a trigger's program, where to use one is the lesson's whole point.

    That is so if its title asks for one, or its only check sets one against another. In doubt the lesson pauses.
    """
    from scars.match.spans import advising_clauses  # for indexing; a hook needs only `is_respelled`

    typed = [words for text in triggers[:MAX_TRIGGERS] if (words := _words(text))]
    if not typed:
        return []
    by_name: dict[str, list[list[str]]] = {}
    for trigger in typed:
        by_name.setdefault(_name(trigger[0]), []).append(trigger)
    clauses = advising_clauses(lesson["title"])
    if len(checks := lesson["checklist"] or [lesson["advice"]]) == 1:
        own = advising_clauses(checks[0])
        clauses += own if any(_name(word) in by_name for _, warning in own for word in _words(warning)) else []
    found: set[str] = set()
    for words in (_words(advice) for advice, _ in clauses):
        for at, word in enumerate(words):
            for trigger in by_name.get(_name(word), ()):
                found.update(_in_place_of(trigger, words[:at], words[at:], typed))
    return sorted(found)


def _in_place_of(trigger: list[str], before: list[str], said: list[str], triggers: list[list[str]]) -> Iterator[str]:
    """After "use", the name alone or the whole trigger spelled anew. Another use of the program says nothing."""
    asked = any(word in _RECOMMENDS for word in [word for word in before if word not in ("`", "the")][-1:])
    for own, other in ((1, 1), (1, 2), (2, 1), (2, 2)):
        name, rest = said[:other], said[other:]
        arguments = trigger[own:]
        alone = [*rest, ""][0] in _AFTER_A_NAME and not any(word[0] == "-" for word in arguments)
        whole = rest[: len(arguments)] == arguments and [*rest[len(arguments) :], ""][0] in _AFTER_A_NAME
        advised = asked and (alone or (whole and arguments and name + arguments not in triggers))
        if advised and trigger[:own] != name and "`" not in name and [] != _key(name) == _key(trigger[:own]):
            yield " ".join(name)


def is_respelled(text: str, profile: Record) -> bool:
    """Whether each command that the lesson may mean is spelled as it recommends."""
    programs = {words[0] for role, _, words, _, _ in profile.get("cues", ()) if words and role != "remedy"}
    meant = [command for command in commands(text) if command.argv and spelling(command.argv[0]) in programs]
    lines = [f" {' '.join(_words(' '.join(command.typed[:12])))} " for command in meant]
    return bool(lines) and all(any(f" {name} " in line for name in profile["respelled"]) for line in lines)


def _words(text: str) -> list[str]:
    spaced = text[:300].lower().replace("`", " ` ").replace("用", " 用 ")
    return [word.removeprefix("./").rstrip(".:") or word for word in spaced.split()]


@lru_cache(maxsize=10_000)
def _name(word: str) -> str:
    return spelling(program(word)).partition("-")[0]


def _key(words: list[str]) -> list[str]:
    """Empty for a wrapper such as `sudo`, which is no matter of spelling."""
    return [spelling(word) for command in commands(" ".join(words)) if not command.via for word in command.argv]
