"""A trigger's `exact_command`: that very command line, in any spelling."""

from __future__ import annotations

from scars.privacy import MARK
from scars.rules.shell.commands import commands, key_words
from scars.rules.shell.looking import only_looks
from scars.rules.shell.wrappers import program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command


def acting_commands(line: str) -> list[Command]:
    """Those that change something; if none does, those that look."""
    every = [command for command in commands(line) if command.argv and command.argv[0] != "cd"]
    return [command for command in every if not only_looks(command.argv)] or every


def same_commands(exact: str, line: str, command: Command) -> str | None:
    """Their usual spelling, if `command` is the first of `exact` and its line has the others too."""
    wanted = acting_commands(exact)
    if not wanted or command.argv[:1] != wanted[0].argv[:1]:
        return None
    if MARK in exact:  # a secret was taken out of the lesson, so it must be out of the line as well
        from scars.privacy.redact import redact

        line = redact(line)
    elif not _is_same(wanted[0], command):
        return None
    given = commands(line)
    if not all(any(_is_same(one, other) for other in given) for one in wanted):
        return None
    return " && ".join(" ".join(key_words(one.argv)) for one in wanted)


def _is_same(wanted: Command, given: Command) -> bool:
    """Leaving out `sudo` may be just what the lesson asks for."""
    if wanted.argv[:1] != given.argv[:1] or key_words(wanted.argv) != key_words(given.argv):
        return False
    return not _has_sudo(wanted) or _has_sudo(given)


def _has_sudo(command: Command) -> bool:
    return any(program(words[0]) == "sudo" for words in command.layers)
