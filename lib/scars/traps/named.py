"""Errors that name a part of the call. A name that the agent did not type is no trap: it may be any file's text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from scars.rules.as_typed import has_word, imports, typed_commands, unquoted_word
from scars.rules.shell.commands import is_plain_looker
from scars.rules.shell.programs import rivals
from scars.rules.shell.wrappers import program
from scars.traps.complaints import MAX_LINE_CHARS, Complaint, complaints, says
from scars.traps.trap import Trap

if TYPE_CHECKING:
    from scars.base.records import Action

SUBCOMMAND_WITHIN = 6  # words; `pnpm --filter web exec biome`
INTERPRETERS = ("python", "node", "bun", "deno", "ruby", "bash", "sh", "tsx")
IGNORED = "The following paths are ignored by one of your .gitignore files"

is_plain = re.compile(r"[\w@./~+:=-]{1,80}").fullmatch
_is_subcommand = re.compile(r"[a-z][a-z:_-]{0,29}(?:2e)?").fullmatch


class Found(NamedTuple):
    trap: Trap
    words: list[str]  # of the command that hit it; none for another tool
    line: str  # of the output


def in_command(line: str, output: list[str]) -> Found | None:
    for complaint in complaints(output):
        if found := _located(complaint, line):
            return found if all(map(is_plain, f"{found.trap.call} {found.trap.name}".split())) else None
    return _ignored_path(line, output)


def in_tool_call(action: Action, output: list[str]) -> Found | None:
    tool, given = str(action.get("tool")), action.get("input")
    values = list(given.values()) if isinstance(given, dict) else []
    for kind, name, line in complaints(output) if is_plain(tool) else ():
        if kind == "tool" and name == tool:
            return Found(Trap("tool", tool), [], line)
        if kind == "parameter" and (name in given if isinstance(given, dict) else action.get("rejected")):
            return Found(Trap("parameter", tool, name), [], line)
        if kind in ("value", "subcommand", "tool") and name in values and is_plain(name):
            return Found(Trap("input", tool, name), [], line)
    return None


def refused_option(line: str, output: list[str]) -> Found | None:
    for said in output:
        if len(said) > MAX_LINE_CHARS or not says(said, "refused"):
            continue
        mentioned = {f"--{word.strip('-')}" for word in re.findall(r"[\w-]{4,}", said.lower())}
        for words in typed_commands(line):
            flag = next((word for word in words if word in mentioned), None)
            if flag and all(map(is_plain, head(words))):
                return Found(Trap("refused", " ".join([*head(words), flag])), words, said)
    return None


def head(words: list[str]) -> list[str]:
    """The program with its subcommands or its script: what stays the same from one use to the next."""
    if is_plain_looker(words):
        return words[:1]
    if program(words[0]) in INTERPRETERS and words[1:2] == ["-m"]:
        return [*words[:2], *head(words[2:])] if words[2:] else words
    kept = words[:1]
    for word in words[1:3]:
        is_script = kept[-1] in ("run", "npx") or program(kept[-1]) in INTERPRETERS
        if word.startswith("-") or not (_is_subcommand(word) or (is_script and is_plain(word))):
            break
        kept.append(word)
    return kept


def _located(complaint: Complaint, line: str) -> Found | None:
    kind, name, said = complaint
    commands = [words for words in typed_commands(line) if not _is_scratch(words[0])]
    if kind in ("glob", "equals"):
        return _shell_trap(complaint, line, commands)
    if kind == "program" and f"`{name}" in line:
        return Found(Trap("backticks", commands[-1][0]), [], said) if commands else None
    candidates = [Found(trap, words, said) for words in commands if (trap := _trap(kind, name, words, line))]
    # Several commands of a line may have the same option. Most programs say their name when they complain.
    speaker = program(said.partition(":")[0])
    if kind != "program" and any(program(words[0]) == speaker for words in commands):
        candidates = [found for found in candidates if program(found.words[0]) == speaker]
    if kind == "program" or len({found.trap for found in candidates}) == 1:
        return next(iter(candidates), None)
    return None


def _trap(kind: str, name: str, words: list[str], line: str) -> Trap | None:
    if kind == "program" and words[0] == name:
        return Trap(kind, name) if _is_name(name) and not _is_misspelt(name) else None
    if kind == "program" and rivals(words[0]) and words[0] not in ("docker", "podman", "kubectl"):
        kind = "subcommand"  # `npx playwright`
    if kind == "folder":
        return Trap(kind, "cd") if words[0] == "cd" and words[1:] in ([name], [f"{name}/"]) else None
    if kind == "module":
        return _module(name, words, line)
    if words[0] in ("timeout", "xargs", "env", "command", "nohup", "time"):
        return None  # the command that it wraps comes next
    if kind == "flag":
        return _flag(name, words)
    if kind == "subcommand" and name in words[1:SUBCOMMAND_WITHIN] and _is_name(name):
        return None if is_plain_looker(words) else Trap(kind, " ".join(words[: words.index(name, 1) + 1]))
    return _value(name, words) if kind == "value" else None


def _flag(name: str, words: list[str]) -> Trap | None:
    """Many programs leave out the dashes."""
    name = name.partition("=")[0]
    for flag in [name] if name.startswith("-") else [f"--{name}", f"-{name}"]:
        if not flag.strip("-") or not has_word(words[1:], flag):
            continue
        typed = next(word for word in words[1:] if has_word([word], flag))
        is_passed_on = "--" in words[: words.index(typed)]
        telling = typed if words[0] in ("find", "go") else flag  # their -name is no bundle of letters
        return Trap("flag", " ".join([*head(words), *(["--"] if is_passed_on else []), telling]))
    return None


def _value(name: str, words: list[str]) -> Trap | None:
    for at, word in enumerate(words[1:], 1):
        option = word.partition("=")[0] if word.startswith("-") else words[at - 1]
        if option.startswith("-") and option != name and has_word([word], name):
            return Trap("value", " ".join([*head(words), option, name]), name)
    return None


def _module(name: str, words: list[str], line: str) -> Trap | None:
    if program(words[0]) not in INTERPRETERS or ("/" in name and not name.startswith("@")):
        return None
    if words[1:3] == ["-m", name]:
        return Trap("subcommand", " ".join(words[:3]))
    is_inline = words[1:2] in ([], ["-"], ["-c"], ["-e"])
    return Trap("module", words[0], name) if is_inline and imports(name, line) else None


def _shell_trap(complaint: Complaint, line: str, commands: list[list[str]]) -> Found | None:
    kind, name, said = complaint
    if not commands:
        return None
    if unquoted_word(kind, line):
        return Found(Trap(kind, "zsh"), [], said)
    # `ls *.md` only asks whether there are any, and has its answer. Any other command is lost.
    lost = [words for words in commands if name in words and words[0] != "ls"]
    return Found(Trap(kind, "zsh"), [], said) if lost else None


def _ignored_path(line: str, output: list[str]) -> Found | None:
    at = next((at for at, said in enumerate(output[:-1]) if said.startswith(IGNORED)), None)
    if at is None or not is_plain(path := output[at + 1]):
        return None
    for words in typed_commands(line):
        if "add" in words[:4] and any(f"/{path}/" in f"/{word}/" for word in words):
            return Found(Trap("ignored", "git add", path), words, f"{output[at]} {path}")
    return None


def _is_name(word: str) -> bool:
    return word[:1].isalnum() and "=" not in word


def _is_misspelt(name: str) -> bool:
    """Two letters of a common program are swapped, as in `gti`."""
    swaps = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1))
    return not rivals(name) and any(rivals(swapped) for swapped in swaps)


def _is_scratch(path: str) -> bool:
    """A program that was just built to be tried, and is gone tomorrow."""
    return path.startswith(("/tmp/", "/private/", "/var/folders/", "$"))
