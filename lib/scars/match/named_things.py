"""A lesson's keywords and quotes, read as the commands, files and code that it is about."""

from __future__ import annotations

import re

from scars.base.plain_text import flattened
from scars.language.senses import name_senses
from scars.match.quotes import phrases, recommended
from scars.match.runs import command_words, spelling
from scars.rules.shell.commands import commands
from scars.rules.shell.options import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson
    from scars.match.records import NamedCommand, Thing

_FILE = re.compile(r"(?:[\w~*.{}-]*/)*(?:[\w*.-]*\.(?:[A-Za-z]\w{0,9}|\*)|[A-Z]\w*file|\w+_config)|[\w~*.-]*/[\w*./-]*")
_ENDINGS = (
    *("/", ".json", ".yaml", ".yml", ".toml", ".conf", ".cfg", ".ini", ".xml", ".md", ".txt", ".lock", ".log", ".sh"),
    *(".py", ".js", ".ts", ".tsx", ".rb", ".go", ".rs", ".java", ".php", ".sql", ".html", ".css", ".plist", ".gradle"),
)
_IN_EVERY_FOLDER = ("__init__.py", "index.js", "index.ts", "mod.rs")
_COMMAND_START = re.compile(r"-{0,2}[\w./~][\w./~:=+-]*(\s|$)", re.ASCII)
_PLAIN_WORDS = re.compile(r"[\w ./=:-]+")
_WRAPPERS = ("npx ", "python", "uv ", "bundle ", "poetry ", "sudo ")
_VERBS = """add apply build clean clear cp create delete deploy destroy disable down drop edit enable exec import
install merge migrate move mv patch prune publish pull purge push put remove reset restart restore rm rollback run set
start stop sync undo uninstall up update upgrade upload"""
_USE = re.compile(r"(?:\b(?:use|prefer|nutze|benutze|verwende|nimm) (?:the )?|用 ?)`?([\w./-]+(?: compose)?)", re.ASCII)


def named_commands(things: list[Thing]) -> list[NamedCommand]:
    found: list[NamedCommand] = []
    for thing in things:
        argv = _argv(thing["text"])
        if not argv:
            continue
        is_flag = argv[0].startswith("-")
        flags = [word for word in argv if word.startswith("-") and word.strip("-")]
        arguments = Arguments(["", *argv] if is_flag else argv)
        words = [f"-{name}" for name in arguments.options][:1] if is_flag else command_words(arguments)
        head = "" if is_flag else " ".join(argv[: _head_length(argv)])
        if words:
            found.append({**thing, "words": words, "head": head, "flags": flags})
    return found


def _argv(text: str) -> list[str]:
    """The words of the command that a text names; of a pipeline, those of the last. Empty if it is no command."""
    if not text.isascii() or not _COMMAND_START.match(text):
        return []
    if _PLAIN_WORDS.fullmatch(text) and not text.startswith(_WRAPPERS) and "=" not in text.split()[0]:
        return text.split()[:12]  # nearly always, and the shell's grammar is slow
    found = [command.argv for command in commands(text) if command.argv]
    return found[-1][:12] if found else []


def _head_length(argv: list[str]) -> int:
    """How many words name the command: one in `rm -r x`, two in `git push origin`, three in `gh pr create`."""
    _, second, third = [*argv, "", ""][:3]
    if not second[:1].isalpha() or "/" in second:
        return 1
    verbs = _VERBS.split()
    return 3 if third in verbs and second not in verbs else 2


def named_files(things: list[Thing]) -> list[Thing]:
    found: list[Thing] = []
    for thing in things:
        glob = file_glob(thing["text"])
        if not glob or thing["role"] == "remedy" or (thing["role"] != "keyword" and glob in _IN_EVERY_FOLDER):
            continue
        found.append({**thing, "text": glob})
        if thing["role"] == "mistake" and re.fullmatch(r"\w+\.\w+\.\w+", glob):  # `cart.test.ts` is one of a kind
            found.append({**thing, "text": "*." + glob.partition(".")[2]})
    return found


def file_glob(text: str) -> str | None:
    """`.service` → `*.service`; None unless it looks like a path."""
    if not _FILE.fullmatch(text) or not any(map(str.isalpha, text)):
        return None
    text = text.lower().removeprefix("~/").removeprefix("./").lstrip("/")
    return "*" + text if text.startswith(".") and "/" not in text else text


def named_code(things: list[Thing]) -> list[Thing]:
    found: list[Thing] = []
    for thing in things:
        text = thing["text"]
        is_code = looks_like_code(text) if thing["role"] == "keyword" else len(text) > 3
        if is_code and not _is_surely_file(text):
            found.append({**thing, "text": flattened(text)})
    return found


def _is_surely_file(text: str) -> bool:
    """`it.skip` and `actions/cache` have the form of a path and may be code all the same."""
    if not file_glob(text) or (text[0] == "." and text[1].isupper()):
        return False
    is_bare_name = "." not in text[1:] and "/" not in text
    return is_bare_name or "*" in text or text.lower().endswith(_ENDINGS)


def looks_like_code(text: str) -> bool:
    """Whether it would stand in a file just so: `@ts-ignore`, `proxy_pass`, `OnCalendar`, `NOT NULL`."""
    letters = text.replace(" ", "")
    if not text.isascii() or len(letters) < 3:
        return False
    has_capitals = any(word[1:] != word[1:].lower() for word in text.split())
    return has_capitals or text.startswith("-") or not letters.replace("-", "").isalpha()


def plain_words(texts: list[str]) -> str:
    """With a space at each end, so that `in` finds whole words."""
    return f" {' '.join(re.findall(r'[a-z0-9:-]+', ' '.join(texts).lower()))} "


def preferred_programs(lesson: Lesson, named: list[NamedCommand]) -> list[str]:
    """The programs that the lesson exists to ask for: "use pnpm, not npm", and also "use python3, not python"."""
    risky = [each for each in named if each["role"] != "remedy" and each["head"]]
    checks = lesson["checklist"] or [lesson["advice"]]
    is_only_point = len(checks) == 1 and phrases("forbids").search(checks[0].lower())
    texts = [lesson["title"], *(checks if is_only_point else [])]
    found = []
    clauses = [clause for text in texts if _USE.search(text.lower()) for clause in recommended(text)]
    for name in _USE.findall("\n".join(clauses)):
        program = spelling(Arguments(name.split()).program)
        same = [each for each in risky if each["words"][0] == program]
        if not any(each["flags"] or f" {name} " in f" {each['text']} " for each in same):
            found.append(name.removeprefix("./"))
    return found + _replacements(named, risky)


def _replacements(named: list[NamedCommand], risky: list[NamedCommand]) -> list[str]:
    """A recommended program that the thesaurus takes for a blamed one, as `poetry` for `pip`."""
    blamed = {each["words"][0] for each in risky}
    others = {each["words"][0] for each in named if each["role"] == "remedy" and each["head"]} - blamed
    kinds = {sense[1] for program in blamed for sense in name_senses(program)[:1]} if others else set()
    return sorted(program for program in others if any(sense[1] in kinds for sense in name_senses(program)[:1]))
