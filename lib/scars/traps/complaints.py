"""A tool's output → the things that it says it does not know. Whether the call had them is for `named` to check."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from scars.base.ids import fingerprint
from scars.language import word_list
from scars.traps.output import says

if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_LINE_CHARS = 400
NOUNS = ("flag", "subcommand", "value", "tool")

_NAME = r"""['"`‘“]?(?P<name>[^\s'"`‘’“”]+)['"`’”]?"""
_MENTION = r"""['"`‘]([\w@/:-]+)['"`’]|(?:: |-- )([\w-]+)$|(?<![\w-])(--[\w-]+)"""
# Shells and runtimes have sentences of their own. Each has a kind, a phrase that is quick to look for, and a pattern.
_SENTENCES = (
    ("glob", "no matches found", r"no matches found: (?P<name>.+)"),
    ("equals", "not found", r":\d+: (?P<name>=\S*) not found$"),
    ("folder", "no such file", r"cd:\d+: no such file or directory: (?P<name>[^/~]\S*)$"),
    ("folder", "no such file", r"cd: (?P<name>[^/~]\S*): No such file or directory$"),
    ("program", "command not found", rf"command not found: {_NAME}$"),
    ("program", "fish: unknown command", rf"unknown command: {_NAME}$"),
    ("program", "not found", rf"^(?:Command )?{_NAME} (?:not found, |was not found; )"),
    ("program", "is not recognized as", rf"{_NAME} is not recognized as "),
    ("program", "failed to run command", rf"failed to run command {_NAME}"),
    ("program", "bad interpreter", r"/(?P<name>[^\s/:]+): \S+: bad interpreter"),
    ("module", "no module named", rf"No module named {_NAME}"),
    ("module", "cannot find", rf"Cannot find (?:module|package) {_NAME}"),
    ("subcommand", "is not a", rf"{_NAME} is not an? \w+ command"),
    ("subcommand", "ist kein", rf"{_NAME} ist kein \w+-Befehl"),
    ("subcommand", "不是一个", rf"{_NAME} 不是一个 \w+ 命令"),
    ("flag", "flag provided", rf"flag provided but not defined: {_NAME}"),
    ("flag", ": unknown", r"(?P<name>-[\w-]+): unknown (?:primary|option)"),
    ("flag", ": invalid option", r"(?P<name>-[\w-]+): invalid option"),
    ("parameter", "unexpected parameter", r"unexpected parameter `(?P<name>\w{1,30})`"),
)


class Complaint(NamedTuple):
    kind: str
    name: str
    line: str


def checksum(error: str) -> str:
    """The same whatever paths and numbers the error has."""
    wording = re.sub(r"\S*[/\d]\S*", "", error[:MAX_LINE_CHARS])
    return fingerprint(*wording.split())


def complaints(lines: list[str]) -> Iterator[Complaint]:
    short = [line for line in dict.fromkeys(lines) if len(line) <= MAX_LINE_CHARS]
    whole = "\n".join(short).lower()
    possible = [sentence for sentence in _sentences() if sentence[1] in whole]
    for line in short if possible else ():
        lowered = line.lower()
        for kind, phrase, pattern in possible:
            if phrase in lowered and (found := re.search(pattern, line, re.IGNORECASE)):
                yield Complaint(kind, found["name"].rstrip(".,:;"), line)


def mentions(lines: list[str]) -> Iterator[Complaint]:
    """For wordings that no pattern knows: each option or quoted word of a line that says something is lacking."""
    for line in lines:
        if len(line) <= MAX_LINE_CHARS and says(line, "lacking"):
            for quoted, last, option in re.findall(_MENTION, line):
                yield Complaint("mention", quoted or last or option, line)


@cache
def _sentences() -> list[tuple[str, str, str]]:
    """Those above, and all that the word lists make."""
    made = list(_SENTENCES)
    for phrase in word_list("errors", "no_program"):
        made.append(("program", phrase, rf"(?:^|: ){_NAME}: +{re.escape(phrase)}$"))
    for phrase in word_list("errors", "no_task"):
        made.append(("subcommand", phrase, rf"{re.escape(phrase)} {_NAME}"))
    for kind in NOUNS:
        noun = _any_of(kind)
        for phrase in word_list("errors", "unknown"):
            opening = f"{phrase} " if phrase[-1].isascii() else phrase  # Chinese has no spaces
            made.append((kind, opening, rf"\b{re.escape(opening)}(?:compiler )?{noun}(?:(?::| --)? +|(?=[“'])){_NAME}"))
        for phrase in word_list("errors", "absent"):
            made.append((kind, phrase, rf"\b{noun}:? {_NAME} (?:is |was |which )?{re.escape(phrase)}"))
    return made


def _any_of(name: str) -> str:
    longest_first = sorted(word_list("errors", name), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
