"""The files that one command edits or reads, as far as its words tell."""

from __future__ import annotations

import os
import re
from itertools import pairwise

from scars.rules.shell.looking import edits_in_place
from scars.rules.shell.syntax import input_text, printed_text, unescaped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

_REMOVERS = ("rm", "unlink", "rmdir", "shred", "trash")
_EDITORS = ("touch", "truncate", "vi", "vim", "nano")
_READERS = """cat bat head tail less more nl tac od xxd hexdump strings base64 cut sort uniq diff cmp source . paste"""
_SEARCHERS = ("grep", "egrep", "fgrep", "rg", "ag", "sed", "awk", "jq", "yq")  # their first operand is no file
_SCRIPT_OPTIONS = ("-e", "--expression", "--regexp")
# Options whose value is neither a file to read nor the script.
_COUNTS_AND_FILTERS = ("-A", "-B", "-C", "-m", "-g", "-t", "--glob", "--type", "--include", "--exclude")
_SUBSTITUTION = r"s([/|#@,:!~])((?:\\.|(?!\1).)*)\1((?:\\.|(?!\1).)*)\1"


class Edit:
    """`path` is as the command names it."""

    __slots__ = ("added", "captures", "old", "path", "removes", "whole")

    def __init__(self, path: str, added: str = "", *, old: str = "", whole: bool = False) -> None:
        self.path = path
        self.added = added  # the text that it puts there, if the command line holds it
        self.old = old  # the text that this replaces
        self.whole = whole  # `added` is the whole file
        self.removes = False
        self.captures = False  # it only keeps a program's output, as `pytest > log` does


def edits(command: Command) -> list[Edit]:
    found = [_output_to(path, command, command.appends) for path in command.writes]
    if not command.argv:
        return found
    name, *arguments = command.argv[1:] if command.argv[:2] in (["git", "rm"], ["git", "mv"]) else command.argv
    paths = _operands(arguments)
    if edits_in_place(command.argv):
        return found + _in_place(command.argv)
    if name in ("tee", "sponge"):
        appends = "-a" in arguments or "--append" in arguments
        return found + [_output_to(path, command, appends) for path in paths]
    if name in _REMOVERS and "--cached" not in arguments:
        return found + [_removal(path) for path in paths]
    if name in ("cp", "mv", "ln", "install") and len(paths) > 1:
        if ("-t", paths[0]) in pairwise(arguments):  # the folder comes first
            paths = [*paths[1:], paths[0] + "/"]
        gone = paths[:-1] if name == "mv" else []
        return found + [_removal(path) for path in gone] + [Edit(path) for path in _copies(paths)]
    if name in _EDITORS:
        return found + [Edit(path) for path in paths if not path.isdigit()]
    if name == "apply_patch":
        return found + _by_patch(input_text(command) or "".join(arguments))
    if name == "python":
        return found + _by_script(command)
    return found + [Edit(path) for path in _named_outputs(name, arguments)]


def reads(command: Command) -> list[str]:
    name, *arguments = command.argv or [""]
    if name in _READERS.split():
        return command.reads + [path for path in _operands(arguments) if not path.isdigit()]
    if name in _SEARCHERS and not edits_in_place(command.argv):
        return command.reads + _scripts_and_files(arguments)[1]
    return command.reads


def _operands(arguments: list[str]) -> list[str]:
    return [word for word in arguments if word and not word.startswith(("-", "/dev/")) and word != "{}"]


def _removal(path: str) -> Edit:
    edit = Edit(path)
    edit.removes = True
    return edit


def _output_to(path: str, command: Command, appends: bool) -> Edit:
    name = command.argv[0] if command.argv else ""
    text = ""
    if name in ("echo", "printf"):
        text = unescaped(printed_text(command).removeprefix("-e ").removeprefix("-n "))
    elif name in ("cat", "tee", "sponge"):
        text = input_text(command)
    edit = Edit(path, text, whole=bool(text) and not appends)
    edit.captures = not text and name not in ("", "cat", "sed", "awk", "jq")
    return edit


def _by_patch(patch: str) -> list[Edit]:
    """Codex also takes its patches through the shell."""
    found = []
    for section in patch.split("\n*** ")[1:]:
        header, *lines = section.split("\n")
        verb, _, path = header.strip().partition(": ")
        added = "\n".join(line[1:] for line in lines if line.startswith("+"))
        old = "\n".join(line[1:] for line in lines if line.startswith("-"))
        if path:
            found.append(_removal(path) if verb == "Delete File" else Edit(path, added, old=old))
    return found


def _by_script(command: Command) -> list[Edit]:
    inline = [word for before, word in pairwise(command.argv) if before == "-c"]
    reads_its_script = command.argv[1:2] in ([], ["-"])
    script = input_text(command) if reads_its_script else "".join(inline[:1])
    if "write" not in script and "dump" not in script:
        return []
    from scars.rules.shell.inline_scripts import script_writes  # Python's own parser costs milliseconds

    return [Edit(path, added, old=old) for path, added, old in script_writes(script)]


def _copies(paths: list[str]) -> list[str]:
    *sources, destination = paths
    loses_its_extension = "." in os.path.basename(sources[0]) and "." not in os.path.basename(destination)
    is_folder = len(sources) > 1 or destination.endswith(("/", ".")) or loses_its_extension
    if not is_folder:
        return [destination]
    return [os.path.join(destination, os.path.basename(source.rstrip("/"))) for source in sources]


def _named_outputs(name: str, arguments: list[str]) -> list[str]:
    if name == "dd":
        return _operands([word.removeprefix("of=") for word in arguments if word.startswith("of=")])
    options = {"curl": ("-o", "--output"), "wget": ("-O", "--output-document")}.get(name, ())
    return _operands([word for before, word in pairwise(arguments) if before in options])


def _scripts_and_files(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Of sed, perl or grep: the script comes after -e, or else is the first operand."""
    scripts, operands = [], []
    for before, word in pairwise(["", *arguments]):
        if before in _SCRIPT_OPTIONS:
            scripts.append(word)
        elif before not in _COUNTS_AND_FILTERS:
            operands += _operands([word])
    if scripts:
        return scripts, operands
    return operands[:1], operands[1:]


def _in_place(argv: list[str]) -> list[Edit]:
    scripts, paths = _scripts_and_files(argv[1:])
    script = "\n".join(scripts)
    substitutions = re.findall(_SUBSTITUTION, script)
    if substitutions:
        old = "\n".join(_without_backslashes(sought) for _, sought, _ in substitutions)
        added = "\n".join(_without_backslashes(put) for _, _, put in substitutions)
    else:
        inserted = re.match(r"(?:/(?:\\.|[^/\\])*/|\d+|\$)\s*[aic]\\?\s*(.*)", script, re.DOTALL)
        old, added = "", inserted[1] if inserted else ""
    return [Edit(path, added, old=old) for path in paths]


def _without_backslashes(text: str) -> str:
    return re.sub(r"\\(\W)", r"\1", unescaped(text.replace("\\b", "")))
