"""What a piece of code in a sentence names: a command, a flag, a path, source code, or only a name."""

from __future__ import annotations

import re
from functools import cache

from scars.language import word_list
from scars.notice.plain import practices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

THINGS = ("command", "flag", "path", "code", "name")
MAX_CHARS = 120

_FLAG = re.compile(r"--?[A-Za-z][\w-]*(=\S+)?")
_PATH = re.compile(r"[\w.*{},@&/\[\]<>~+-]+")
_NAME = re.compile(r"[a-z][a-z0-9]*([-:][a-z0-9]+)*")
_SHELL_WORDS = re.compile(r"[a-z][\w.-]*( [\w:./*-]+)* --?[a-z][\w-]*( .*)?")
_UNQUOTED_CODE = re.compile(r"@?[\w.:]*(\w\.[a-z]\w\w|[a-z]_[a-z]|::)[\w.:]*|[a-z]{2,}[A-Z]\w+|[\w.]+\(\)|@ts-[\w-]+")
_IS_COMMENT = re.compile(r"(?i)^(#|//|/\*)|@ts-|lint|noqa|ignore|todo|fixme")
_NOT_IN_A_COMMENT = r"(?m)^(?!\s*(//|# |/?\*)).*"


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(word_list("programs", name))


def kind_of(span: str, programs: Collection[str]) -> str:
    """For text in backticks. `programs` are those known to be run here, beside the well-known ones."""
    first = span.split()[0]
    if _FLAG.fullmatch(span):
        return "flag"
    if first in ("commit", "push", "reset", "checkout"):  # half of a command
        return "word"
    if _is_program(first, programs) and "(" not in first and not re.match(r"\S+ (=|\(|\{)", span):
        return "command"
    is_script = first in ("./gradlew", "./mvnw") or (
        first != span and (first.startswith("./") or first.endswith(".sh"))
    )
    if is_script or _SHELL_WORDS.fullmatch(span):
        return "command"
    if is_path(span):
        return "path"
    return "name" if _NAME.fullmatch(span) else "code"


def kind_of_word(word: str) -> str | None:
    """For a word without backticks, which must look like code by itself."""
    if word.startswith("--") and _FLAG.fullmatch(word):
        return "flag"
    if is_path(word):
        return "path"
    return "code" if _UNQUOTED_CODE.fullmatch(word) else None


def _is_program(word: str, programs: Collection[str]) -> bool:
    return word in listed("programs") or word in listed("programs_or_words") or word in programs


def is_path(text: str) -> bool:
    if not _PATH.fullmatch(text) or text.startswith("@") or text in listed("not_files"):
        return False
    name = text.rpartition("/")[2].lower()
    has_extension = "." in name and name.rpartition(".")[2] in listed("extensions")
    return "/" in text or has_extension or name.startswith(".env") or name in listed("files")


def as_command(text: str) -> str | None:
    """The pattern for a command as people write it: placeholders stand for anything."""
    text = re.sub(r"<[\w -]+>|\{\w+\}|\[[\w -]+\]", "*", text)
    text = re.sub(r"( (\*|\.\.\.|…))+$", "", text)
    if re.search(r"[|;&<>$`…]|(?<!/)\.\.\.", text) or text.count('"') % 2 or text.count("'") % 2:
        return None
    return text


def as_globs(text: str) -> list[str]:
    """Empty for a path outside the project."""
    if text.startswith(("~", "..")) or re.match(r"/(Users|etc|usr|tmp|var|opt|home|dev)\b", text):
        return []
    path = re.sub(r"<[\w-]+>", "*", text.removeprefix("./").lstrip("/"))
    if path == ".env":
        return practices.FILES["env_files"]
    return [path] if path.strip("*/") else []


def as_regex(text: str) -> tuple[str, list[str]] | None:
    """What finds this code in an edit, and the files in which it means that. None if it is an everyday word."""
    if text in practices.KEYWORDS:
        return practices.KEYWORDS[text]
    if text.startswith(".") and text.strip(".()") in listed("keywords"):  # of whatever object
        return None
    if text in practices.CALLED_BY_NAME:
        text += "()"
    is_setting = re.fullmatch(r"[A-Z][A-Z0-9]*_[A-Z0-9_]+(=.*)?|\d?>.*", text)  # of a shell, more likely than of code
    is_too_common = re.fullmatch(r"[a-z]+|\W+|.{,2}|--.*", text)
    is_not_literal = re.search(r"\.\.\.(?!\))|…|\s<\w+>|[^\x00-\x7f]", text)
    if is_setting or is_too_common or is_not_literal:
        return None
    if re.fullmatch(r"[A-Z][a-z]+", text):  # `Optional` or `Any` as a type, and not in a sentence
        return rf"{_NOT_IN_A_COMMENT}(\b{text}[\[<(]|(: |-> |\[){text}\b(?! [a-z]))", []
    regex = _literal(text)
    if text.partition("(")[0] in practices.BUILT_INS:
        regex = r"(?<!\.)" + regex
    return (regex if _IS_COMMENT.search(text) else _NOT_IN_A_COMMENT + regex), []


def as_import(name: str) -> tuple[str, list[str]] | None:
    """A plain name that one can "use" is a library, unless it is a word of some programming language."""
    if name in listed("keywords"):
        return None
    return rf"""(?m)(from|import|require\()\s*['"]{name}['"/]|^\s*(import|from|use) {name}\b""", []


def _literal(text: str) -> str:
    """Spacing does not count, `f()` is any call of f, and `*` ends a name."""
    text = re.sub(r"\((\.\.\.)?\)$", "(", text)
    text = re.sub(r"^(<\w+) ?/?>$", r"\1", text)
    regex = r"\b" if re.match(r"\w", text) else ""
    for piece in re.findall(r"(?<=[\w-])\*|\w+|\s+|.", text):
        if piece.isspace():
            regex = regex.removesuffix(r"\s*") + r"\s*"
        elif piece in "{}=,":
            regex = regex.removesuffix(r"\s*") + rf"\s*{re.escape(piece)}\s*"
        elif piece == "*" and re.search(r"[\w-]\*", text):
            regex += r"\w*"
        else:
            regex += re.escape(piece)
    regex = regex.removesuffix(r"\s*").replace(r":\s*", ":").replace(":", r":\s*") if "{" in text else regex
    return regex.removesuffix(r"\s*") + (r"\b" if re.search(r"\w$", text) else "")


def either(regexes: list[str]) -> str:
    """A regex that finds what any of several from `as_regex` finds."""
    if all(regex.startswith(_NOT_IN_A_COMMENT) for regex in regexes):
        return _NOT_IN_A_COMMENT + "(" + "|".join(regex.removeprefix(_NOT_IN_A_COMMENT) for regex in regexes) + ")"
    return "(?m)" + "|".join(regex.removeprefix("(?m)") for regex in regexes)
