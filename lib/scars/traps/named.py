"""Errors that name a part of the call. A name that the agent did not type is no trap: it may be any file's text."""

from __future__ import annotations

import re
from itertools import chain

from scars.rules.as_typed import has_word, imports, typed_commands, unquoted_word
from scars.rules.shell.looking import is_plain_looker
from scars.rules.shell.wrappers import program
from scars.traps.calls import INTERPRETERS, WRAPPERS, head, is_misspelt, is_plain
from scars.traps.complaints import MAX_LINE_CHARS, Complaint, complaints, mentions
from scars.traps.output import says
from scars.traps.trap import Found, Trap

SUBCOMMAND_WITHIN = 6  # words; `pnpm --filter web exec biome`
TERSE_LINES = 8
_LAUNCHERS = ("npx", "npm", "pnpm", "yarn", "bun", "bunx", "uv", "uvx", "poetry", "bundle", "mise", "corepack")
IGNORED = "The following paths are ignored by one of your .gitignore files"


def in_command(line: str, output: list[str], has_failed: bool) -> Found | None:
    # A loose reading is safe only where the command stopped at once, and said little else.
    is_terse = has_failed and len(output) <= TERSE_LINES and not says("\n".join(output), "work")
    for complaint in chain(complaints(output), mentions(output if is_terse else [])):
        if found := _located(complaint, line):
            return found if all(map(is_plain, f"{found.trap.call} {found.trap.name}".split())) else None
    return _ignored_path(line, output)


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


def _located(complaint: Complaint, line: str) -> Found | None:
    kind, name, said = complaint
    commands = [words for words in typed_commands(line) if not _is_scratch(words[0])]
    if kind in ("glob", "equals"):
        return _shell_trap(complaint, line, commands)
    if kind == "program" and re.search(r"\bfor path in |(?:^|\s)path=", line) and not said.startswith("bash"):
        return Found(Trap("variable", "zsh"), [], said)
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
    if kind == "program" and name.lower() == words[0].lower():
        is_name = _is_name(name.lstrip("./~")) and not is_misspelt(name)
        return Trap(kind, words[0]) if is_name else None
    if kind == "program" and words[0] in _LAUNCHERS and "/" not in name and "." not in name:
        kind = "subcommand"  # `npx playwright`
    if kind == "folder":
        return Trap(kind, "cd") if words[0] == "cd" and words[1:] in ([name], [f"{name}/"]) else None
    if kind == "module":
        return _module(name, words, line)
    if words[0] in WRAPPERS:
        return None  # the command that it wraps comes next
    if words[:2] in (["go", "run"], ["cargo", "run"]):
        return None  # the program that is being written, whose options are the work
    if kind == "mention":
        return _mentioned(name, words)
    if kind == "flag":
        return _flag(name, words)
    if kind == "subcommand" and name in words[1:SUBCOMMAND_WITHIN] and _is_name(name):
        return None if is_plain_looker(words) else Trap(kind, " ".join(words[: words.index(name, 1) + 1]))
    return _value(name, words) if kind == "value" else None


def _mentioned(name: str, words: list[str]) -> Trap | None:
    """Its place in the command tells what it is. Files, branches and numbers differ from call to call."""
    if f"--{name}" in words or (name.startswith("--") and has_word(words, name)):
        return _flag(name, words)
    if words[0] == "git":
        is_trunk = name in words and name.removeprefix("origin/") in ("main", "master")
        return Trap("value", " ".join(words[: words.index(name) + 1]), name) if is_trunk else None
    if name not in words[1:SUBCOMMAND_WITHIN] or not re.fullmatch(r"[A-Za-z@][A-Za-z:_-]*|-1", name):
        return None
    at = words.index(name, 1)
    if words[at - 1].startswith("-"):
        return Trap("value", " ".join([*head(words), words[at - 1], name]), name)
    is_task = words[0] in _LAUNCHERS or at == 1
    return Trap("subcommand", " ".join(words[: at + 1])) if is_task and not is_plain_looker(words) else None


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


def _is_scratch(path: str) -> bool:
    """A program that was just built to be tried, and is gone tomorrow."""
    return path.startswith(("/tmp/", "/private/", "/var/folders/", "$"))
