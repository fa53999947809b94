"""A command line → its situations: what it runs, what it only looks at, and each file that it writes."""

from __future__ import annotations

from scars.match.shape import Shape
from scars.match.situation import MAX_TEXT, Situation, clipped, file_anchors, file_situation, flattened
from scars.rules.shell import commands as shell
from scars.rules.shell.wrappers import is_assignment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

MAX_FILES = 8
MAX_SHAPES = 100

_CLIENTS = "psql mysql mariadb sqlite3 mongosh mongo redis-cli clickhouse-client bq sqlcmd duckdb cqlsh snowsql"
_QUOTERS = ("echo", "printf", "grep", "egrep", "fgrep", "rg", "ag", "ack", "man", "tldr", "which", "type")
_READERS = ("cat", "bat", "head", "tail", "less", "more")


def command_situations(text: str) -> list[Situation]:
    every = shell.commands(text)
    writes = [(path, command) for command in every for path in shell.files_written(command)]
    found = [file_situation("write", path, _written(command)) for path, command in writes[:MAX_FILES]]
    acting: list[Command] = []
    looking: list[Command] = []
    for command in every:
        if command.argv and command.argv[0] != "cd" and not shell.asks_for_help(command.argv):
            (looking if shell.only_looks(command.argv) else acting).append(command)
    found += [_running(acting[:MAX_SHAPES])] if acting else []
    found += [_looking(looking[:MAX_SHAPES])] if looking else []
    for last in found[-1:]:
        last.anchors.update(exact_anchor(command.argv) for command in every if command.argv)
    return found


def exact_anchor(argv: list[str]) -> str:
    return "!exact " + " ".join(shell.key_words(argv[:200]))[:2000]


def with_script(situation: Situation) -> Situation:
    """The writing of a shell script, with the shapes of its commands."""
    acting = [command for command in shell.commands(situation.text) if not shell.only_looks(command.argv)]
    return _with_shapes(situation, [Shape(command.argv, command.via) for command in acting[:MAX_SHAPES]])


def without_mentions(text: str) -> str:
    """The line less what it only searches for, prints or writes to a file."""
    for command in shell.commands(text):
        name, *arguments = command.argv or [""]
        quoted = [word for word in arguments if " " in word and name in _QUOTERS]
        for mention in [*quoted, command.stdin if name in ("cat", "tee") else ""]:
            text = text.replace(mention, "", 1)
    return text


def _written(command: Command) -> str:
    if command.argv[:1] == ["sed"]:
        return " ".join(command.argv[1:])
    return shell.input_text(command) or shell.printed_text(command)


def _running(acting: list[Command]) -> Situation:
    words, shapes, statements = [], [], []
    for command in acting:
        argv = shell.without_free_text(command.argv)
        if argv[0] in _CLIENTS.split():
            statements += [*argv[1:], shell.input_text(command)]
        # To any other program, a quoted sentence is data.
        words += [word for word in command.via + argv if word != "ssh" and " " not in word]
        shapes.append(Shape(argv, command.via))
        if wrapper := [word for word in command.via if word != "sudo" and not is_assignment(word)]:
            shapes.append(Shape(wrapper, [], wraps=True))
    situation = Situation("exec", " ".join(words + statements), names=tuple(shape.program for shape in shapes))
    situation.statement = flattened(clipped(" ".join(statements), MAX_TEXT))
    paths = (word for shape in shapes for word, _ in shape.words if "." in word or "/" in word)
    situation.anchors.update(anchor for path in paths for anchor in file_anchors(path)[1:])
    return _with_shapes(situation, shapes)


def _looking(looking: list[Command]) -> Situation:
    shapes, words, path = [], [], ""
    for command in looking:
        name, *arguments = command.argv
        # What grep searches for or echo prints is a mention.
        argv = [name, *(word for word in arguments if " " not in word and (word[:1] == "-" or name not in _QUOTERS))]
        shapes.append(Shape(argv, []))
        if name in _READERS:
            path = next((word for word in reversed(argv[1:]) if word[:1] != "-"), path)
        if name in (*_READERS, "env", "printenv") or not shell.is_plain_looker(argv):
            words += argv
    return _with_shapes(Situation("look", " ".join(words), path), shapes)


def _with_shapes(situation: Situation, shapes: list[Shape]) -> Situation:
    situation.shapes = shapes
    situation.anchors.update(anchor for shape in shapes for anchor in shape.anchors())
    return situation
