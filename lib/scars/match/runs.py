"""One command of a command line, as it is compared with those that a lesson names."""

from __future__ import annotations

from itertools import pairwise

from scars.rules.shell.options import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

_SAME_PROGRAMS = {
    "bash": "sh",
    "tofu": "terraform",
    "gradlew": "gradle",
    "mvnw": "mvn",
    "podman": "docker",
    "apt-get": "apt",
}


class Run:
    """`words` are its wrappers, its program and its operands, each in one spelling."""

    def __init__(self, command: Command) -> None:
        self.command = command
        self.arguments = Arguments(command.argv)
        self.program = self.arguments.program
        own = command_words(self.arguments)
        wrappers = [spelling(layer[0]) for layer in command.layers[:-1]]
        values = {place + 1 for place in self.arguments.doubtful}
        self.words = wrappers + own
        # Without what may be an option's value, the subcommands stand right after the program.
        self.plain_words = wrappers + [word for place, word in enumerate(own) if place not in values]
        self.subcommands = [word for word in self.plain_words[len(wrappers) + 1 :] if _is_word(word)][:2]

    def terms(self) -> list[str]:
        """Every `command_term` of a command that might fit."""
        pairs = [*pairwise(self.words[:10]), *pairwise(self.plain_words[:10])]
        found = [command_term([word]) for word in self.words[:10]]
        found += [command_term(list(pair)) for pair in pairs]
        return found + [command_term([f"-{option}"]) for option in self.arguments.options]


def command_words(arguments: Arguments) -> list[str]:
    return [spelling(word) for word in (arguments.program, *arguments.operands)]


def spelling(word: str) -> str:
    """A script stands for its name, a resource `pod/web` for its kind, and a plural for its singular."""
    word = word[:200].lower()
    if word.endswith((".sh", ".py")) or word.startswith(("/", ".")):
        word = word.rpartition("/")[2].removesuffix(".sh").removesuffix(".py") or word
    word = word.partition("/")[0] or word
    word = "mkfs" if word.startswith("mkfs.") else word
    word = word.removesuffix("s") if len(word) > 3 else word
    return _SAME_PROGRAMS.get(word, word)


def command_term(words: list[str]) -> str:
    """Where the index files a command."""
    return "!" + " ".join(words[:2])


def _is_word(word: str) -> bool:
    return word.replace("-", "").isalpha()
