"""A command line → its situations: what it runs, what it only looks at, and each file that it writes."""

from __future__ import annotations

from scars.core.matching.shape import Shape
from scars.core.matching.situation import Situation, clipped, file_situation, file_terms
from scars.core.shell import (
    asks_for_help,
    commands,
    files_written,
    input_text,
    is_plain_looker,
    key_words,
    only_looks,
    printed_text,
    without_free_text,
)
from scars.core.shell_wrappers import is_assignment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.shell_syntax import Command

MAX_FILES = 8
MAX_SHAPES = 60

_CLIENTS = "psql mysql mariadb sqlite3 mongosh mongo redis-cli clickhouse-client bq sqlcmd duckdb cqlsh snowsql"
_QUOTERS = ("echo", "printf", "grep", "egrep", "fgrep", "rg", "ag", "ack", "man", "tldr", "which", "type", "cd")
_READERS = ("cat", "bat", "head", "tail", "less", "more")


def command_situations(text: str) -> list[Situation]:
    acting: list[Command] = []
    looking: list[Command] = []
    found: list[Situation] = []
    keys = set()
    for command in commands(text):
        for path in files_written(command)[: MAX_FILES - len(found)]:
            written = " ".join(command.argv[1:]) if command.argv[:1] == ["sed"] else ""
            found.append(file_situation("write", path, written or input_text(command) or printed_text(command)))
        keys.add(" ".join(key_words(command.argv[:200]))[:2000] if command.argv else "")
        if command.argv and not asks_for_help(command.argv):
            (looking if only_looks(command.argv) else acting).append(command)
    if acting:
        found.append(_running(acting[:MAX_SHAPES]))
    if looking := [command for command in looking if command.argv[0] != "cd"]:
        found.append(_looking(looking[:MAX_SHAPES]))
    for last in found[-1:]:
        last.terms.update("!exact " + key for key in keys)
    return found


def script_situation(situation: Situation, text: str) -> Situation:
    """A shell script that is being written, with the shapes of its commands."""
    acting = [command for command in commands(text) if not only_looks(command.argv)]
    return _with_shapes(situation, [Shape(command.argv, command.via) for command in acting[:MAX_SHAPES]])


def _running(acting: list[Command]) -> Situation:
    lines, shapes, statements = [], [], []
    for command in acting:
        argv = without_free_text(command.argv)
        if argv[0] in _CLIENTS.split():
            statements += [*argv[1:], input_text(command)]
        lines += [*(word for word in command.via if word != "ssh"), *argv, clipped(input_text(command), 2000)]
        shapes.append(Shape(argv, command.via))
        if wrapper := [word for word in command.via if word != "sudo" and not is_assignment(word)]:
            shapes.append(Shape(wrapper, [], wraps=True))
    situation = Situation("exec", " ".join(lines), names=tuple(shape.program for shape in shapes))
    situation.payload = " ".join(clipped(" ".join(statements), 16_000).lower().split())
    return _with_shapes(situation, shapes)


def _looking(looking: list[Command]) -> Situation:
    # What grep searches for or echo prints is a mention.
    lines = [
        [word for word in command.argv if word == command.argv[0] or word.startswith("-")]
        if command.argv[0] in _QUOTERS
        else [word for word in command.argv if " " not in word]
        for command in looking
    ]
    read = [word for argv in lines if argv[:1] and argv[0] in _READERS for word in argv[1:] if word[:1] != "-"]
    telling = [
        argv for argv in lines if argv and (not is_plain_looker(argv) or argv[0] in (*_READERS, "env", "printenv"))
    ]
    situation = Situation("look", " ".join(word for argv in telling for word in argv), "".join(read[-1:]))
    return _with_shapes(situation, [Shape(argv, []) for argv in lines if argv])


def _with_shapes(situation: Situation, shapes: list[Shape]) -> Situation:
    situation.shapes = shapes
    for shape in shapes:
        situation.terms.update(shape.anchors())
        if situation.kind == "exec":
            situation.terms.update(
                term for word, _ in shape.words if "." in word or "/" in word for term in file_terms(word)[1:]
            )
    return situation


def without_mentions(text: str) -> str:
    """The line less what it only searches for, prints or writes to a file."""
    for command in commands(text):
        quotes = (
            [word for word in command.argv[1:] if " " in word]
            if command.argv[:1] and command.argv[0] in _QUOTERS
            else []
        )
        for mention in [*quotes, command.stdin if command.argv[:1] in (["cat"], ["tee"]) else ""]:
            text = text.replace(mention, "", 1)
    return text
