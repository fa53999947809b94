"""A command line → its situations: what it runs, what it only looks at, and each file that it writes."""

from __future__ import annotations

from scars.base.plain_text import flattened
from scars.match.runs import Run
from scars.match.situation import Situation, file_situation
from scars.rules.shell import commands as shell
from scars.rules.shell import files
from scars.rules.shell.looking import asks_for_help, is_plain_looker, only_looks
from scars.rules.shell.syntax import input_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

LONG_STATEMENT = 5000
_CLIENTS = "psql mysql mariadb sqlite3 mongosh mongo redis-cli clickhouse-client bq sqlcmd duckdb cqlsh snowsql"


def command_situations(text: str) -> list[Situation]:
    every = shell.commands(text)
    edits = [edit for command in every for edit in files.edits(command) if not edit.removes]
    found = [file_situation("write", edit.path, edit.added) for edit in edits]
    acting: list[Command] = []
    looking: list[Command] = []
    for command in every:
        if not command.argv or command.argv[0] == "cd" or asks_for_help(command.argv):
            continue
        (looking if only_looks(command.argv) else acting).append(command)
    if acting:
        found.append(_running(acting))
    if looking:
        found.append(_looking(looking))
    return found


def _running(acting: list[Command]) -> Situation:
    from scars.match.wording import identifiers

    words: list[str] = []
    statements: list[str] = []
    for command in acting:
        argv = shell.without_free_text(command.argv)
        if argv[0] in _CLIENTS.split():
            statements += [*argv[1:], input_text(command)]
        # To any other program, a quoted sentence is data. Only the names in it say what the call is about.
        words += [word for word in command.via + argv if word != "ssh" and " " not in word]
        words += identifiers(" ".join(word[:500] for word in argv if " " in word))
    runs = [Run(command) for command in acting]
    statement = " ".join(statements)
    if len(statement) > LONG_STATEMENT:  # only the ends of a long text count, so how each statement opens goes first
        words[:0] = dict.fromkeys(" ".join(each.split(None, 2)[:2]) for each in statement.split(";"))
    programs = tuple(dict.fromkeys(run.program for run in runs))
    situation = Situation("exec", " ".join([*words, statement]), names=programs)
    situation.statement = flattened(statement)
    situation.runs = runs
    return situation


def _looking(looking: list[Command]) -> Situation:
    """What grep searches for or echo prints is a mention, and is left out."""
    paths = [path for command in looking for path in files.reads(command)]
    named = [each for each in looking if not is_plain_looker(each.argv) or each.argv[0] in ("env", "printenv")]
    words = [word for command in named for word in command.argv if " " not in word]
    situation = Situation("look", " ".join(words + paths), paths[-1] if paths else "")
    situation.runs = [Run(command) for command in looking]
    return situation
