"""How the index tells, without trying it, that a command pattern cannot fit a command."""

from __future__ import annotations

from scars.rules.command_patterns import arguments_of, invocations, parsed, subcommand
from scars.rules.paths import plain_part
from scars.rules.shell.options import Arguments
from scars.rules.shell.syntax import input_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

_FILED_UNDER = {"bash": "sh", "zsh": "sh", "dash": "sh", "apt-get": "apt"}


def pattern_key(pattern: str) -> str:
    """One of the `command_keys` of any command that fits."""
    arguments = _wanted(pattern)
    return f"{_program_key(arguments.program)} {subcommand(arguments)}".strip() if arguments else ""


def pattern_needle(pattern: str) -> str:
    """A piece of the `command_text` of any command that fits."""
    arguments = _wanted(pattern)
    if arguments is None:
        return ""
    operands = arguments.operands[1:] if subcommand(arguments) else arguments.operands
    values = [value for values in arguments.options.values() for value in values]
    pieces = [plain_part(word.strip("./")) for word in (*arguments.options, *operands, *values)]
    return max(pieces, key=len, default="").lower()


def command_keys(command: Command) -> set[str]:
    keys = {""}
    for invocation in invocations(command):
        arguments = arguments_of(*invocation)
        name = _program_key(arguments.program)
        keys.add(name)
        keys.update(f"{name} {operand}" for operand in arguments.first_operands())
    return keys


def command_text(command: Command) -> str:
    """Its words as typed and in their one spelling, and what it is fed."""
    words = [*command.via, *command.argv, input_text(command)]
    for invocation in invocations(command):
        arguments = arguments_of(*invocation)
        words += [*arguments.options, *arguments.operands]
    return "\n".join(words).lower()


def _wanted(pattern: str) -> Arguments | None:
    """None for a pattern that names no one program."""
    wanted = parsed(pattern)
    if not wanted or not wanted[-1].layers:
        return None
    words = wanted[-1].layers[-1]
    return None if "*" in words[0] or words[0].startswith("-") else Arguments(words)


def _program_key(name: str) -> str:
    name = name.partition(".")[0] or name
    return _FILED_UNDER.get(name, name)
