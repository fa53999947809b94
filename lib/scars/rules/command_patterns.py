"""Whether a command is what a pattern such as `git push --force` names: by what it does, in any spelling."""

from __future__ import annotations

import re
from functools import lru_cache

from scars.rules.paths import fits_glob
from scars.rules.shell.commands import commands
from scars.rules.shell.looking import asks_for_help, only_looks
from scars.rules.shell.options import Arguments
from scars.rules.shell.programs import is_tool
from scars.rules.shell.syntax import input_text
from scars.rules.shell.wrappers import is_assignment, program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

_REHEARSALS = frozenset(("dry-run", "dry_run", "dryrun", "syntax-check", "noop", "pretend", "simulate", "what-if"))
# Their first operand is a script, which a pattern may name by itself.
_INTERPRETERS = ("sh", "bash", "zsh", "python", "node", "ruby", "perl", "php", "tsx", "source", ".")
_RUN_TOOLS = ("pnpm", "yarn", "bun")  # `pnpm vitest` runs vitest
# Their operands are all alike, so a pattern's first one may stand anywhere.
_NO_SUBCOMMAND = ("rm", "mv", "cp", "cat", "chmod", "chown", "kill", "pkill", "killall", "make", "mvn", "gradle")
_STARRED_PHRASE = r"""(?<!\S)\*\w[^*'"]* [^*'"]*\w\*(?!\S)"""  # `*drop table*` is one word, quoted or not
_STAND_INS = {"sh": ("bash", "zsh", "dash"), "apt": ("apt-get",), "apt-get": ("apt",)}


def runs(pattern: str, command_line: str) -> bool:
    return any(fits_command(pattern, command) for command in commands(command_line))


def fits_command(pattern: str, command: Command) -> bool:
    """A pattern of several commands, such as `curl | sh`, fits the last of them when the others feed it."""
    wanted = parsed(pattern)
    if not wanted or not _fits_one(wanted[-1], command):
        return False
    return all(_is_fed_by(source, command) for source in wanted[:-1])


@lru_cache(maxsize=4096)
def parsed(pattern: str) -> list[Command]:
    """Of `cd web && npm test`, only what follows the last `&&` or `;`."""
    if "*" in pattern:
        pattern = re.sub(_STARRED_PHRASE, r"'\g<0>'", pattern)
    found = [command for command in commands(pattern) if command.layers or command.via]
    starts = [at for at, command in enumerate(found) if not command.piped]
    return found[starts[-1] :] if starts else found


@lru_cache(maxsize=1024)
def arguments_of(*words: str) -> Arguments:
    """One command meets many patterns, and one pattern many commands."""
    return Arguments(list(words))


def invocations(command: Command) -> list[list[str]]:
    """Each program that a command starts, with its arguments: wrappers, itself, and the script that it runs."""
    if command.argv[1:] and command.argv[0] in _RUN_TOOLS and is_tool(command.argv[1]):
        return [*command.layers, command.argv[1:]]
    if not command.argv or command.argv[0] not in _INTERPRETERS:
        return command.layers
    words = command.layers[-1]
    script = next((at for at, word in enumerate(words) if at and not word.startswith("-")), None)
    if script is None or words[script - 1] in ("-c", "-e", "-n"):
        return command.layers
    return [*command.layers, words[script:]]


def _is_fed_by(wanted: Command, command: Command) -> bool:
    source = command.piped
    while source and not _fits_one(wanted, source):
        source = source.piped
    return source is not None


def _fits_one(wanted: Command, command: Command) -> bool:
    if not all(_is_set(setting, command) for setting in filter(is_assignment, wanted.via)):
        return False
    remaining = iter(invocations(command))  # shared, so that the layers must come in the pattern's order
    return all(any(_fits_words(layer, words, command) for words in remaining) for layer in wanted.layers)


def _is_set(setting: str, command: Command) -> bool:
    exported = command.argv[1:] if command.argv[:1] == ["export"] else []
    glob = setting + "*" if setting.endswith("=") else setting
    return any(fits_glob(glob, word) for word in command.via + exported)


def _fits_words(wanted_words: list[str], words: list[str], command: Command) -> bool:
    if wanted_words[0].startswith("-"):  # an option, of whatever program
        wanted_words = [words[0], *wanted_words]
        if only_looks(command.argv):
            return False
    if not _is_same_program(wanted_words[0], words[0]):
        return False
    if wanted_words[-1] == "--" and "--" not in words:  # `git checkout --` is not any checkout
        return False
    wanted, given = arguments_of(*wanted_words), arguments_of(*words)
    if _does_less(wanted, wanted_words, given, words):
        return False
    return _has_options(wanted, given) and _has_operands(wanted, given, command)


def _is_same_program(wanted: str, typed: str) -> bool:
    """A pattern asks for as much as it spells out: `python` covers `python3` and `bin/python`, not the reverse."""
    wanted = wanted.removeprefix("./")
    name = typed.rpartition("/")[2]
    if "*" in wanted:
        return fits_glob(wanted, name) or fits_glob(wanted, typed.removeprefix("./"))
    if "/" in wanted:
        return f"/{typed}".endswith("/" + wanted.lstrip("~/"))
    if wanted in (name, program(typed)) or name in _STAND_INS.get(wanted, ()):
        return True
    return name.startswith(f"{wanted}.") or (wanted, name) == ("docker", "docker-compose")  # python3.12, mkfs.ext4


def _does_less(wanted: Arguments, wanted_words: list[str], given: Arguments, words: list[str]) -> bool:
    """`--help`, a dry run and `git stash list` do not do what the pattern is about, unless it names them."""
    if asks_for_help(words) and not asks_for_help(wanted_words):
        return True
    if len(wanted_words) == 1:  # any call of the program
        return False
    if not _REHEARSALS.isdisjoint(given.options) and _REHEARSALS.isdisjoint(wanted.options):
        return True
    is_vague = any("*" in word for word in wanted.operands[:1])
    return not is_vague and _only_looks(*words) and not _only_looks(*wanted_words)


@lru_cache(maxsize=1024)
def _only_looks(*words: str) -> bool:
    return only_looks([program(words[0]), *words[1:]])


def _has_options(wanted: Arguments, given: Arguments) -> bool:
    for name, values in wanted.options.items():
        found = [own for option, own in given.options.items() if fits_glob(name, option)]
        if not found:
            return False
        for value in values:
            is_operand = value in wanted.operands  # as the `/` of `rm -rf /` is; those are compared later
            if not is_operand and not any(_fits_word(value, word) for own in found for word in own):
                return False
    return True


def _has_operands(wanted: Arguments, given: Arguments, command: Command) -> bool:
    """In the pattern's order, with anything between them. Only a subcommand has a fixed place."""
    if subcommand(wanted) and wanted.operands[0] not in given.first_operands():
        return False
    remaining = iter(given.operands)
    for place, operand in enumerate(wanted.operands):
        if operand.startswith("*"):  # text anywhere: in a message, or in what the command is fed
            texts = [*command.argv[1:], input_text(command), ""]
            found = any(fits_glob(operand.lower(), text.lower()) for text in texts)
        elif place in wanted.doubtful:  # perhaps an option's value, which may stand anywhere or follow a `=`
            values = [value for values in given.options.values() for value in values]
            found = any(_fits_word(operand, word) for word in given.operands + values)
        else:
            found = any(_fits_word(operand, word) for word in remaining)
        if not found:
            return False
    return True


def subcommand(wanted: Arguments) -> str:
    if not wanted.operands or 0 in wanted.doubtful or wanted.program in _NO_SUBCOMMAND:
        return ""
    first = wanted.operands[0]
    return first if first[:1].isalpha() and set(first).isdisjoint("./*") else ""


def _fits_word(wanted: str, word: str) -> bool:
    if wanted == word or ("*" in wanted and fits_glob(wanted, word)):
        return True
    if wanted.strip("./") == "":  # `.` and `/` are no part of another path
        return word.removesuffix("/") == wanted
    wanted = wanted.removeprefix("./").rstrip("/")
    word = word.removeprefix("./").rstrip("/")
    if f"/{wanted}/" in f"/{word}/" and ("." in wanted or "/" in wanted or word.startswith(wanted)):
        return True  # a file, by its name or by a folder that it lies in
    return word.endswith((f":{wanted}", f"+{wanted}")) or word.startswith((f"{wanted}@", f"{wanted}=="))
