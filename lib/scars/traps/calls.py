"""The words by which a command is known again."""

from __future__ import annotations

import re

from scars.rules.as_typed import typed_commands
from scars.rules.shell.looking import is_plain_looker
from scars.rules.shell.programs import rivals
from scars.rules.shell.wrappers import program

INTERPRETERS = ("python", "node", "bun", "deno", "ruby", "bash", "sh", "tsx")
_TAKE_A_NAME = ("install", "add", "remove", "push", "pull", "fetch", "checkout", "switch", "merge", "rebase", "branch")
WRAPPERS = ("timeout", "time", "env", "nohup", "command", "xargs")

# Only such words go into a title or a rule: none can close its quotes or hold a sentence.
is_plain = re.compile(r"[\w@./~+:=-]{1,80}").fullmatch
_is_subcommand = re.compile(r"[a-z](?:[a-z:_-]|2e){0,29}").fullmatch


def head(words: list[str]) -> list[str]:
    """The program with its subcommands or its script: what stays the same from one use to the next."""
    if is_plain_looker(words):
        return words[:1]
    if program(words[0]) in INTERPRETERS and words[1:2] == ["-m"]:
        return [*words[:2], *head(words[2:])] if words[2:] else words
    kept = words[:1]
    for word in words[1:3]:
        is_script = kept[-1] in ("run", "npx") or program(kept[-1]) in INTERPRETERS
        if kept[-1] in _TAKE_A_NAME or word.startswith("-"):
            break
        if not (_is_subcommand(word) or (is_script and is_plain(word))):
            break
        kept.append(word)
    return kept


def main_commands(line: str) -> list[list[str]]:
    """Those that the line is about, as typed: not the `cd` before them, nor the `tail` behind."""
    return [words for words in typed_commands(line) if not is_plain_looker(words) and words[0] not in WRAPPERS]


def plain_head(words: list[str]) -> list[str]:
    opening = head(words)
    return opening if all(map(is_plain, opening)) else []


def is_misspelt(name: str) -> bool:
    """Two letters of a common program are swapped, as in `gti`."""
    swaps = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1))
    return len(name) > 2 and not rivals(name) and any(rivals(swapped) for swapped in swaps)
