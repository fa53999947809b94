"""Which failed commands are worth filing, and which later command fixed one."""

from __future__ import annotations

from scars.markdown.syntax import shortened
from scars.rules.shell.commands import only_looks, operands, simple_commands
from scars.rules.shell.programs import is_check, program, rivals

MAX_ERROR_LINES = 3
MAX_LINE_CHARS = 200

_TELLING = (
    *("error", "err!", "fatal", "fail", "denied", "not found", "no such", "cannot", "can't", "could not", "unable"),
    *("invalid", "unknown", "unrecognized", "refused", "rejected", "missing", "requires", "not allowed", "exception"),
    *("no module", "unsupported", "timed out", "错误", "失败", "fehler"),
)
# The command itself could not start, whatever it was meant to check.
_MISUSE = (
    *("command not found", ": not found", "unrecognized argument", "unknown option", "unknown command"),
    *("missing script", "no rule to make target", "externally-managed", ": no module named"),
)
# The code being worked on is unfinished, or the user stopped the command: nothing to learn about the command.
_NORMAL_WORK = (
    *("assertionerror", "syntaxerror", "nameerror", "typeerror", "attributeerror", "indentationerror", "error ts"),
    *("keyerror", "valueerror", "indexerror", "referenceerror", "zerodivisionerror"),
    *("error[e", "could not compile", "compilation failed", "failed to compile", "tests failed", "nothing to commit"),
    *("keyboardinterrupt", "interrupted by user", "did you mean", "the most similar command"),
)


def acting_commands(text: str) -> list[list[str]]:
    return [argv for argv in simple_commands(text) if not only_looks(argv)]


def error_lines(output: str) -> str:
    """The few lines that say what went wrong. Redact `output` first."""
    lines = [line.strip() for line in output.splitlines()]
    lines = [line for line in lines if line and not line.lower().startswith(("exit code", "process exited"))]
    telling = [line for line in lines if _has(line, _TELLING) and not line.startswith(("at ", "File ", "raise "))]
    chosen = list(dict.fromkeys(telling))[:MAX_ERROR_LINES] or lines[-2:]
    return "\n".join(shortened(line, MAX_LINE_CHARS) for line in chosen)


def is_worth_filing(commands: list[list[str]], errors: str) -> bool:
    if not commands or not errors or _has(errors, _NORMAL_WORK):
        return False
    if any(argv[0] in ("python", "node", "ruby") and argv[1:2] in (["-c"], ["-e"], ["-"]) for argv in commands):
        return False  # throwaway code, which never runs twice
    if _has(errors, ("not found",)) and any(_is_misspelt(program(argv)) for argv in commands):
        return False
    return _has(errors, _MISUSE) or not any(map(is_check, commands))


def is_retry(failed: list[list[str]], worked: list[list[str]]) -> bool:
    """Both try to do the same thing."""
    return any(_same_aim(before, after) for before in failed for after in worked)


def is_typo(failed: str, worked: str) -> bool:
    """They are the same but for at most one slip of the finger. `python3` for `python`, or another flag, is no slip."""
    before, after = failed.split(), worked.split()
    if len(before) != len(after):
        return False
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    return len(changed) < 2 and all(_is_slip(old, new) for old, new in changed)


def _has(text: str, phrases: tuple[str, ...]) -> bool:
    return any(map(text.lower().__contains__, phrases))


def _is_misspelt(name: str) -> bool:
    common = ("git", "npm", "ls", "cat", "grep", "make", "python", "python3", "docker", "pytest", "cargo", "kubectl")
    return len(name) < 10 and not rivals(name) and any(name != known and _is_slip(name, known) for known in common)


def _is_slip(old: str, new: str) -> bool:
    """One letter is wrong, missing or extra, or two are swapped."""
    if new in rivals(old) or len(old.lstrip("-")) < 2:
        return False
    while old and old[:1] == new[:1]:
        old, new = old[1:], new[1:]
    while old and old[-1:] == new[-1:]:
        old, new = old[:-1], new[:-1]
    return (len(old) == 2 and old == new[::-1]) or (max(len(old), len(new)) == 1 and (old + new).isalpha())


def _same_aim(before: list[str], after: list[str]) -> bool:
    old, new = _operands(before), _operands(after)
    if program(before) == program(after):
        # `git push` and `git pull` share a program and no aim; nor do two installs of different packages.
        extends = set(old) <= set(new) or set(new) <= set(old)
        return (old[:1] == new[:1] and (extends or _overlap(old, new) >= 0.5)) or _overlap(old, new) > 0.5
    if program(after) in rivals(program(before)) and (old[-1:] == new[-1:] or _overlap(old, new) >= 0.5):
        return True
    return _overlap([program(before), *old], [program(after), *new]) >= 0.5


def _operands(argv: list[str]) -> list[str]:
    return [word for word in operands(argv) if word != "run"]


def _overlap(old: list[str], new: list[str]) -> float:
    return len(set(old) & set(new)) / max(1, len(set(old) | set(new)))
