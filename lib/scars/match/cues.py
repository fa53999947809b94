"""A keyword, pattern or code span, read as a command, a file or an error message."""

from __future__ import annotations

import re

from scars.match.shape import flag_names, spelling
from scars.rules.shell.commands import commands
from scars.rules.shell.wrappers import is_assignment, program

_FILE = re.compile(r"(?:[\w~*.{}-]*/)*(?:[\w*.-]*\.(?:[A-Za-z]\w{0,9}|\*)|[A-Z]\w*file|\w+_config)|[\w~*.-]*/[\w*./-]*")
_VERBS = """add apply build clean clear cp create delete deploy destroy disable down drop edit enable exec import
install merge migrate move mv patch prune publish pull purge push put remove reset restart restore rm rollback run set
start stop sync undo uninstall up update upgrade upload"""
_ENDINGS = (
    *("/", ".json", ".yaml", ".yml", ".toml", ".conf", ".cfg", ".ini", ".xml", ".md", ".txt", ".lock", ".log", ".sh"),
    *(".py", ".js", ".ts", ".tsx", ".rb", ".go", ".rs", ".java", ".php", ".sql", ".html", ".css", ".plist", ".gradle"),
)
_NAMES_A_FAULT = re.compile(
    r"(?i)error|exception|fail|denied|not found|no such|cannot|can't|unable|refused|"
    r"invalid|incompatible|\bE[A-Z]{4}|失败|错误"
)


def command_cues(text: str, long_forms: list[str]) -> list[tuple[list[str], list[str], int]]:
    """For each command in `text`: its words, its flags, and how many of the words are program and subcommand.

    A letter also stands for those of `long_forms` that it begins.
    """
    if not text.isascii():
        return []
    if set(text).isdisjoint("'\"|;&<>`") and not text.startswith(("npx ", "python", "uv ", "docker-", "bundle ")):
        lines = [text.split()]
    else:
        lines = [["sudo"] * ("sudo" in command.via) + command.argv for command in commands(text) if command.argv]
    cues = []
    for argv in lines:
        words: list[str] = []
        flags: list[str] = []
        for word in argv[:12]:
            if word.startswith("-") and "=" not in word:
                names = flag_names(word)
                flags += ["|".join([name, *(w for w in long_forms if w[0] == name)]) for name in names]
            elif word.startswith("-") or (is_assignment(word) and not words):
                flags += [word.lstrip("-").lower()] if word.strip("-=") else []
            else:
                words.append(spelling(word if words or "*" in word or word.startswith(("/", "~")) else program(word)))
        cues += [(words, flags, min(len(words), _head(argv)))] if words or flags else []
    return cues


def _head(argv: list[str]) -> int:
    """How many words name the command: one in `rm -r x`, two in `git push origin`, three in `gh pr create`."""
    name, second, third = [*argv, "", "", ""][:3]
    if not re.fullmatch(r"[A-Za-z][\w:-]*", second):
        return 1 + (name in ("python", "node", "bash", "sh"))
    return 2 + (third in _VERBS.split() and second not in _VERBS.split())


def file_glob(text: str) -> str | None:
    """`.service` → `*.service`, `migrations/` → `migrations/*`; None unless it looks like a path."""
    if not _FILE.fullmatch(text) or not any(map(str.isalpha, text)):
        return None
    text = text.lower().removeprefix("~/").removeprefix("./")
    return "*" + text if text.startswith(".") and "/" not in text else text + "*" * text.endswith("/")


def is_surely_file(text: str) -> bool:
    """`it.skip` and `actions/cache` have the form of a path and may be code all the same."""
    return (
        bool(file_glob(text))
        and not (text[0] == "." and text[1].isupper())
        and ("*" in text or ("." not in text[1:] and "/" not in text) or text.lower().endswith(_ENDINGS))
    )


def looks_like_code(text: str) -> bool:
    """Whether it would stand in a file just so: `@ts-ignore`, `proxy_pass`, `OnCalendar`, `NOT NULL`."""
    letters = text.replace(" ", "")
    if not text.isascii() or len(letters) < 3:
        return False
    return (
        not letters.replace("-", "").isalpha()
        or text.startswith("-")
        or any(w[1:] != w[1:].lower() for w in text.split())
    )


def is_error_text(span: str) -> bool:
    return bool(_NAMES_A_FAULT.search(span)) and len(span) > 11 and " -" not in span


def required_text(pattern: str) -> list[str]:
    """Pieces of plain text, one of which any match of a regex must hold ("" when there is no telling)."""
    if len(pattern) > 2000 or "(?x" in pattern or re.search(r"\\[xuUN0-7]|\(\?#", pattern):
        return [""]
    branches, depth = [[""]], 0
    for token in re.findall(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{[\d,]*\}|.", pattern, re.DOTALL):
        pieces = branches[-1]
        depth += (token == "(") - (token == ")")
        if token == "|" and not depth:
            branches.append([""])
        elif not depth and (
            (token not in ".^$*+?(){" and len(token) == 1) or (token[0] == "\\" and not token[-1].isalnum())
        ):
            pieces[-1] += token[-1]
        else:
            pieces[-1] = pieces[-1][:-1] if token[0] in "*?{" else pieces[-1]
            pieces.append("")
    return [max(pieces, key=len).lower() for pieces in branches]
