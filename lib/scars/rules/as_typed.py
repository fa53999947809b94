"""Conditions on how a command line is spelled. Traps need them: `python` may be missing where `uv run python` works."""

from __future__ import annotations

import re
from functools import lru_cache

from scars.rules.shell.syntax import parse
from scars.rules.shell.wrappers import KEYWORDS, is_assignment, wrapped

# What zsh reads as a pattern although it was meant as plain text. Each is tried on a whole word.
UNQUOTED = {
    "glob": (
        r"[^*]*\[\[?(?:\.\.\.)?[A-Za-z_][\w,]+\][^*]*"  # app/[slug]/page.tsx, httpx[cli]
        r"|[^?]*/[^?]*\?\w+=.*"  # a URL with a query
        r"|--[\w-]+=.*\*.*"  # --include=*.ts
        r"|[\w.@-]+:[~/].*\*.*"  # host:/logs/*.txt
    ),
    "equals": r"==.*",
}
# These start the program that follows just as the shell would.
_SEE_THROUGH = ("command", "exec", "nohup", "time", "timeout", "xargs", "env")
# After these, a name may stand for another program than before.
_CHANGES_PATH = ("source", ".", "eval", "nvm", "alias", "hash", "conda", "pyenv")
_LOOKS_UP = ("which", "type", "whereis")


@lru_cache(maxsize=32)
def typed_commands(line: str) -> list[list[str]]:
    """The words of each command that the line itself starts.

    `timeout 5 make` is there twice, with and without its wrapper. What runs in a container or over ssh is not.
    """
    found: list[list[str]] = []
    for command in parse(line):
        words = command.argv
        while words:
            if words[0] in KEYWORDS or is_assignment(words[0]):
                words = words[1:]
                continue
            found.append(words)
            inner = wrapped(words) if words[0] in _SEE_THROUGH else None
            words = inner[1] if inner and isinstance(inner[1], list) else []
    return found


def _changes_path(words: list[str]) -> bool:
    """In zsh, `path` is the PATH too."""
    if words[0] in _CHANGES_PATH or words[:2] == ["for", "path"]:
        return True
    return any(word.startswith(("PATH=", "path=")) for word in words)


def is_typed(pattern: str, line: str) -> bool:
    """Whether the line starts such a command.

    A line that looks for the program, installs it, changes the PATH or has a fallback already reckons with its
    being missing. An option stays unknown all the same.
    """
    wanted = pattern.split()
    if wanted[0] not in line or (len(wanted) == 1 and _has_fallback(wanted[0], line)):
        return False
    if _is_one_of_two_spellings(wanted[0], line):
        return False
    has_option = any(word.startswith("-") and word != "-m" for word in wanted)
    if not has_option and any(_changes_path(command.argv) for command in parse(line) if command.argv):
        return False
    for words in typed_commands(line):
        if fits_words(wanted, words) and words[-1] not in ("--version", "--help"):
            return True
        if len(wanted) == 1 and _provides(words, wanted[0]):
            return False
    return False


def _has_fallback(name: str, line: str) -> bool:
    return any(name in part and "2>/dev/null ||" in part.partition(name)[2] for part in re.split(r"\n|&&", line))


def _is_one_of_two_spellings(name: str, line: str) -> bool:
    """`stat -c %s a || stat -f %z a` and `python3 a.py || python a.py` are written to work everywhere."""
    for part in re.split(r"\n|&&|;|\$\(", line) if "||" in line else ():
        programs = [side.split()[0] for side in part.split("||") if side.strip()]
        if name in programs and sum(name in other for other in programs) > 1:
            return True
    return False


def _provides(words: list[str], name: str) -> bool:
    looks_up = words[0] in _LOOKS_UP or words[:2] == ["command", "-v"]
    return (looks_up and name in words) or "install" in words[1:3]


def fits_words(wanted: list[str], words: list[str]) -> bool:
    """The words before the first option open the command; the others may stand anywhere in it."""
    opening = next((at for at, word in enumerate(wanted) if word.startswith("-")), len(wanted))
    if words[:opening] != wanted[:opening]:
        return False
    return all(has_word(words[opening:], word) for word in wanted[opening:])


def has_word(words: list[str], wanted: str) -> bool:
    """Also `-P` in `-oP`, `--json` in `--json=id`, and `merged` in `id,merged`."""
    is_letter = len(wanted) == 2 and wanted[0] == "-"
    for word in words:
        if word == wanted or (" " not in word and wanted in word.replace("=", ",").split(",")):
            return True
        if is_letter and word[:1] == "-" and word[1:].isalpha() and len(word) <= 6 and wanted[1] in word:
            return True
    return False


def line_has(word: str, line: str) -> bool:
    """Whether any command of the line has this word, or sets this variable."""
    return any(has_word(command.argv, word) for command in parse(line))


def imports(module: str, line: str) -> bool:
    """Whether code that is written out in the line, in Python or JavaScript, loads the module."""
    name = re.escape(module)
    python = rf"\bimport (?:\w+(?: as \w+)?, ?)*{name}\b|\bfrom {name}[. ]"
    javascript = rf"""(?:require\(|import\(|from )\\?["']{name}\\?["']"""
    return module in line and re.search(f"{python}|{javascript}", line) is not None


def unquoted_word(shape: str, line: str) -> str | None:
    """The first word of that shape which stands in the line without quotes."""
    for command in parse(line):
        words = [word for word in command.argv if not is_assignment(word)]
        if "[[" in words[:2] or "case" in words[:1] or ("[[" in line and "]]" in words):
            continue
        for word in words[1:] or words:
            if len(word) < 500 and _has_shape(shape, word, line) and _stands_bare(word, line):
                return word
    return None


def _has_shape(shape: str, word: str, line: str) -> bool:
    if "$" in word or " " in word:
        return False
    opens_group = word.endswith("/") and f"{word}(" in line  # app/(shop)/page.tsx, which the parser cuts there
    return re.fullmatch(UNQUOTED[shape], word) is not None or (shape == "glob" and opens_group)


def _stands_bare(word: str, line: str) -> bool:
    if f'"{word}"' in line or f"'{word}'" in line:
        return False
    return re.search(rf"(?<![^\s)]){re.escape(word)}(?![^\s;&|()])", line) is not None


def _typed(patterns: list[str], line: str) -> str | None:
    return next((f"typed: {pattern}" for pattern in patterns if is_typed(pattern, line)), None)


def _unless_typed(words: list[str], line: str) -> str | None:
    return None if any(line_has(word, line) for word in words) else ""


def _imports(modules: list[str], line: str) -> str | None:
    return next((f"imports: {module}" for module in modules if imports(module, line)), None)


def _unquoted(shapes: list[str], line: str) -> str | None:
    return next((f"unquoted: {word}" for shape in shapes if (word := unquoted_word(shape, line))), None)


# Each says why it holds for a line, or returns None.
CONDITIONS = {"typed": _typed, "unless_typed": _unless_typed, "imports": _imports, "unquoted": _unquoted}
