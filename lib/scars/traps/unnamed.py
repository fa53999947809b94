"""Errors that name nothing in the call: a known condition of the place, some other failure, or just work."""

from __future__ import annotations

import re

from scars.language import word_list, word_lists
from scars.markdown.syntax import shortened
from scars.rules.as_typed import typed_commands
from scars.rules.shell.commands import simple_commands
from scars.rules.shell.looking import is_plain_looker, only_looks
from scars.rules.shell.programs import is_check
from scars.rules.shell.wrappers import program
from scars.traps.calls import INTERPRETERS, WRAPPERS, head, is_misspelt, main_commands, plain_head
from scars.traps.complaints import checksum
from scars.traps.output import says
from scars.traps.trap import Found, Trap

MAX_ERROR_LINES = 3
MAX_LINE_CHARS = 200

# A condition that one program alone can report; from any other, the words are only quoted.
_REPORTED_BY = {
    "sed": ("sed",),
    "sleep": ("sleep",),
    "repository": ("gh",),
    "nested": ("claude",),
    "managed": ("pip", "python", "uv"),
    **dict.fromkeys(("ssh", "signing", "message"), ("git",)),
    "protected": ("git", "gh"),
}
_STEERS_AN_OPERATION = {"--abort", "--continue", "--skip", "--quit"}
# What these may not do is due to another machine, or to whose file or process it is.
_OWN_LIMITS = ("ssh", "docker", "kubectl", "kill", "pkill", "killall", "chmod", "chown", "rm", "mv", "cp", "ping")


def error_lines(output: list[str]) -> list[str]:
    """The few lines that say what went wrong."""
    telling = [line for line in output if says(line, "telling") and not line.startswith(("at ", "File ", "raise "))]
    return [shortened(line, MAX_LINE_CHARS) for line in dict.fromkeys(telling)][:MAX_ERROR_LINES]


def condition(line: str, output: list[str]) -> Found | None:
    lowered = "\n".join(output).lower()
    for kind, phrases in word_lists("conditions").items():
        phrase = next((phrase for phrase in phrases if phrase in lowered), None)
        if phrase is None or phrase in line.lower():
            continue
        for words in _suspects(kind, line):
            said = next(said for said in output if phrase in said.lower())
            name, *rest = plain_head(words)
            if Trap(kind, name).rule["before"] == "start":  # the command is only an example, so it may be short
                name = program(name)
            return Found(Trap(kind, " ".join([name, *rest])), words, said)
    return None


def _suspects(kind: str, line: str) -> list[list[str]]:
    """The last first: in `git add . && git commit`, the earlier ones have mostly worked."""
    if kind in _REPORTED_BY:
        found = [words for words in typed_commands(line) if program(words[0]) in _REPORTED_BY[kind]]
    else:
        found = [words for words in main_commands(line) if words[0] not in _OWN_LIMITS or kind == "terminal"]
    return [words for words in reversed(found) if plain_head(words)]


def other_failure(line: str, output: list[str]) -> Found | None:
    """The failure of the line's one command, known by that command and a checksum of its first error."""
    commands = [words for words in typed_commands(line) if words[0] not in ("cd", "export", *WRAPPERS)]
    if len(commands) != 1 or is_plain_looker(commands[0]) or is_misspelt(commands[0][0]):
        return None
    errors = error_lines(output)
    if not errors or not plain_head(commands[0]) or _is_throwaway(commands[0]):
        return None
    if not _STEERS_AN_OPERATION.isdisjoint(commands[0]):
        return None  # that there is nothing to abort says nothing of the next `git merge`
    if len(head(commands[0])) == 1 and commands[0][0] in ("git", "pnpm", "npm", "yarn"):
        return None  # options hide which of its many commands this is
    return Found(Trap("failure", " ".join(head(commands[0])), checksum(errors[0])), commands[0], errors[0])


def is_work(line: str, output: list[str]) -> bool:
    """A failing test, lint or build, a wrong guess, or a state that passes by itself."""
    text = "\n".join(output)
    if says(text, "unstarted"):
        return False
    if says(text, "work") or says(text, "guess") or says(text, "passing"):
        return True
    if re.search(r"\.\w+(:\d+:\d+|:\d+: | line \d+|\(\d+,\d+\))", text):  # a place in a source file
        return True
    commands = [argv for argv in simple_commands(line) if not only_looks(argv) or argv[0] == "gh"]
    return not commands or any(is_check(argv) or _names_a_check(argv) or _builds_or_runs(argv) for argv in commands)


def _names_a_check(argv: list[str]) -> bool:
    """Whatever the task runner, the task's name tells."""
    parts = {part for word in argv[1:4] for part in re.split(r"[:_-]", word)}
    return argv[:2] == ["gh", "run"] or not parts.isdisjoint(word_list("errors", "checks"))


def _builds_or_runs(argv: list[str]) -> bool:
    """The project's own code fails for ever new reasons."""
    builds = any(word.partition(":")[0] in ("build", "compile", "dev", "start") for word in argv[1:4])
    return builds or argv[:2] in (["go", "run"], ["cargo", "run"], ["git", "commit"]) or argv[0] in INTERPRETERS


def _is_throwaway(words: list[str]) -> bool:
    """Code that is written out in the call, or run elsewhere, never runs twice."""
    is_inline = program(words[0]) in INTERPRETERS and words[1:2] in ([], ["-"], ["-c"], ["-e"])
    return is_inline or words[0] in ("ssh", "curl", "psql", "sqlite3", "for", "kill", "pkill")
