"""A tool's output → the things that it says it does not know. Whether the call had them is for `named` to check."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from scars.base.ids import fingerprint
from scars.language.lists import word_list

if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_LINE_CHARS = 400
NOUNS = ("flag", "subcommand", "value", "tool")

_COLOURS = r"\x1b(?:\[[0-9;]*[A-Za-z]|\(B)"
_NAME = r"""['"`‘“]?(?P<name>[^\s'"`‘’“”]+)['"`’”]?"""
_MENTION = r"""['"`‘]([\w@/:-]+)['"`’]|(?:: |-- )([\w-]+)$|(?<![\w-])(--[\w-]+)"""
# Shells and runtimes have sentences of their own.
_SENTENCES = (
    ("glob", r"no matches found: (?P<name>.+)"),
    ("equals", r":\d+: (?P<name>=\S*) not found$"),
    ("folder", r"cd:(?:\d+:)? (?:no such file or directory: )?(?P<name>[^/~]\S*?)(?:: No such file or directory)?$"),
    ("program", rf"(?:command not found|unknown command): {_NAME}$"),
    ("program", rf"^(?:Command )?{_NAME} (?:not found, |was not found; )"),
    ("program", rf"{_NAME} is not recognized as "),
    ("program", rf"^timeout: failed to run command {_NAME}"),
    ("program", rf"^env: {_NAME}: No such file"),
    ("program", r"/(?P<name>[^\s/:]+): \S+: bad interpreter"),
    ("module", rf"(?:No module named|Cannot find (?:module|package)) {_NAME}"),
    ("subcommand", rf"{_NAME} is not an? \w+ command"),
    ("subcommand", rf"(?:No rule to make target|Failed to spawn:|Script not found|no task|not contain recipe) {_NAME}"),
    ("flag", rf"(?:flag provided but not defined|unknown shorthand flag): {_NAME}"),
    ("flag", r"(?P<name>-[\w-]+): (?:unknown primary|invalid option|unknown option)"),
    ("parameter", r"unexpected parameter `(?P<name>\w{1,30})`"),
)
# One of these is in every complaint, and looking for them costs far less than the patterns do.
_HINTS = ("not ", "n't ", "no ", "un", "invalid", "illegal", "bad ", "missing", "failed to ", "nicht")


class Complaint(NamedTuple):
    kind: str
    name: str
    line: str


def says(text: str, name: str) -> bool:
    """Whether the text has a phrase of that list in language/*/errors.txt."""
    lowered = text.lower()
    return any(phrase in lowered for phrase in word_list("errors", name))


def output_lines(output: str) -> list[str]:
    """Without colours, frames, the host's own wrapping and empty lines."""
    if "\x1b" in output:
        output = re.sub(_COLOURS, "", output)
    output = output.replace("<tool_use_error>", "").replace("</tool_use_error>", "")
    lines = (line.strip(" \t\r│") for line in output.split("\n"))
    return [line for line in lines if line and not line.startswith(("Exit code", "Process exited"))]


def checksum(error: str) -> str:
    """The same whatever paths and numbers the error has."""
    wording = re.sub(r"\S*[/\d]\S*", "", error[:MAX_LINE_CHARS])
    return fingerprint(*wording.split())


def complaints(lines: list[str]) -> Iterator[Complaint]:
    for line in dict.fromkeys(lines):
        lowered = line.lower()
        if len(line) > MAX_LINE_CHARS or (line.isascii() and not any(hint in lowered for hint in _HINTS)):
            continue
        for kind, pattern in _patterns():
            if found := pattern.search(line):
                yield Complaint(kind, found["name"].rstrip(".,:;"), line)


def mentions(lines: list[str]) -> Iterator[Complaint]:
    """For wordings that no pattern knows: each option or quoted word of a line that says something is lacking."""
    for line in lines:
        if len(line) <= MAX_LINE_CHARS and says(line, "lacking"):
            for quoted, last, option in re.findall(_MENTION, line):
                yield Complaint("mention", quoted or last or option, line)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    sentences = list(_SENTENCES)
    sentences.append(("program", rf"(?:^|: ){_NAME}: {_any_of('no_program')}$"))
    for kind in NOUNS:
        sentences.append((kind, rf"\b{_any_of('unknown')} {_any_of(kind)}(?::| --)? {_NAME}"))
        sentences.append((kind, rf"\b{_any_of(kind)}:? {_NAME} (?:is |was |which )?{_any_of('absent')}"))
    return [(kind, re.compile(sentence, re.IGNORECASE)) for kind, sentence in sentences]


def _any_of(name: str) -> str:
    longest_first = sorted(word_list("errors", name), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
