"""Whether a regex finds what a command line does, or only what it talks about."""

from __future__ import annotations

import re

from scars.base.regex_guard import search, spans
from scars.rules.shell.commands import commands, without_free_text
from scars.rules.shell.looking import only_looks
from scars.rules.shell.programs import is_known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

_SEARCHERS = ("grep", "egrep", "fgrep", "rg", "ag", "ack", "man", "tldr", "which", "type")
_PRINTERS = ("echo", "printf", "cat", "tee")
_TAKE_MESSAGES = ("git", "gh", "glab", "hg", "jj")


def is_more_than_mentioned(pattern: str, line: str) -> bool:
    """A commit message is what the commit does, so a trailer in it counts. A command that it quotes does not."""
    every = commands(line)
    acted = _without(line, _searched_or_printed(every))
    if not search(pattern, acted):
        return False
    messages = [message for command in every for message in _messages(command)]
    if not messages or search(pattern, _without(acted, messages)):
        return True
    for start, end in spans(pattern, acted, re.IGNORECASE):
        is_inside = any(acted[start:end].strip() in message for message in messages)
        if not is_inside or not _reads_as_command(acted[start:end]):
            return True
    return False


def _without(line: str, pieces: list[str]) -> str:
    """Pieces mostly come in the line's order, so a long script is searched once and not once for each."""
    kept, out_of_order = [], []
    at = 0
    for piece in filter(None, pieces):
        start = line.find(piece, at)
        if start < 0:
            out_of_order.append(piece)
            continue
        kept.append(line[at:start])
        at = start + len(piece)
    rest = "".join(kept) + line[at:]
    for piece in out_of_order:
        rest = rest.replace(piece, "", 1)
    return rest


def _searched_or_printed(every: list[Command]) -> list[str]:
    """As it stands in the line. What is printed into another command, or into `$(...)`, is that one's input."""
    feeding = {id(command.piped) for command in every if not _passes_text_on(command)}
    found = []
    for command in every:
        name, *arguments = command.argv or [""]
        is_used = id(command) in feeding or command.prints_a_script or (command.scope and not command.writes)
        if name in _SEARCHERS or (name in _PRINTERS and not is_used):
            found += [command.quoted[word] for word in arguments if word in command.quoted and "$(" not in word]
            found.append(command.stdin)
    return found


def _passes_text_on(command: Command) -> bool:
    return only_looks(command.argv) or command.argv[0] == "tee"


def _messages(command: Command) -> list[str]:
    """Commit messages, titles and bodies, as they stand in the line."""
    if not command.argv:
        return []
    kept = set(without_free_text(command.argv))
    found = [command.quoted.get(word, "") for word in command.argv if word not in kept]
    return list(filter(None, [*found, command.stdin if command.argv[0] in _TAKE_MESSAGES else ""]))


def _reads_as_command(text: str) -> bool:
    words = text.strip("`'\" \n").split()
    return bool(words) and (is_known(words[0]) or any(re.match(r"--?[a-zA-Z]", word) for word in words))
