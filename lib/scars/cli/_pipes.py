"""Records in and out: JSON lines in a pipe, a table at a terminal, and messages on standard error."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

import click
import orjson

from scars.base import jsonl
from scars.base.actions import KINDS, checked_action
from scars.base.errors import ScarsError
from scars.cli._options import F, common

if TYPE_CHECKING:
    from scars.base.records import Action, Event, Record
    from scars.workspace.workspace import Workspace

_failed = False


def say(message: str) -> None:
    printable = "".join(c if c.isprintable() or c == "\n" else "?" for c in message)
    print(f"scars: {printable}", file=sys.stderr)


def complain(message: str) -> None:
    """Name a problem and go on; the command will end with status 1."""
    global _failed
    say(message)
    if not _failed:
        _failed = True
        click.get_current_context().find_root().call_on_close(_exit_failed)


def _exit_failed() -> None:
    if sys.exc_info()[1] is None or isinstance(sys.exc_info()[1], click.exceptions.Exit):
        sys.exit(1)


def _bad_line(number: int, problem: str) -> None:
    complain(f"line {number}: {problem}")


def _read(size: int) -> bytes:
    sys.stdout.buffer.flush()  # the input may pause here
    return os.read(0, size)


def read_batches(check: Callable[[Record], Record] | None = None) -> Iterator[list[Record]]:
    """Standard input, as it arrives. `check` may change a record, or refuse it with ScarsError."""
    if os.isatty(0):
        raise click.UsageError("This command reads JSON lines on standard input; pipe something into it.")
    first = 1
    for lines in jsonl.blocks(_read):
        records = jsonl.decode(lines, first, _bad_line)
        if check:
            records = [_checked(record, number, check) for number, record in enumerate(records, first)]
        yield records if all(records) else [record for record in records if record is not None]  # type: ignore[misc]
        first += len(lines)


def _checked(record: Record | None, number: int, check: Callable[[Record], Record]) -> Record | None:
    try:
        return None if record is None else check(record)
    except ScarsError as error:
        _bad_line(number, str(error))
        return None


def read_records(check: Callable[[Record], Record] | None = None) -> Iterator[Record]:
    return chain.from_iterable(read_batches(check))


def action_options(function: F) -> F:
    """For a filter that takes one action as arguments: pass these on to `read_actions`."""
    for option in (
        click.option("--session", metavar="ID", help="The action's session."),
        click.option("--target", metavar="PATH", help="The file that the action writes or reads."),
        click.option("--action", type=click.Choice(KINDS, case_sensitive=False), help="Default: prompt."),
        click.argument("words", nargs=-1),
    ):
        function = option(function)
    return function


def read_actions(
    words: Sequence[str] = (), action: str | None = None, target: str | None = None, session: str | None = None
) -> Iterator[Action]:
    """The action that the arguments give, else those on standard input."""
    given: dict[str, Any] = {"session": session or common("session_id"), "action": action, "target": target}
    given = {name: typed(value) for name, value in given.items() if value}
    if not words and not target:
        return read_records(lambda record: checked_action(given | record))
    return iter([checked_action(given | {"text": typed(" ".join(words))})])


def typed(argument: str) -> str:
    """An argument as UTF-8, whatever the locale took it for."""
    return os.fsencode(argument).decode("utf-8", "replace")


def write(data: bytes) -> None:
    sys.stdout.buffer.write(data)


def emit(records: Iterable[Record], view: str = "events") -> None:
    """`view` names the table in _tables.py that a terminal gets."""
    if sys.stdout.isatty():
        from scars.cli._tables import print_table

        print_table(records, view)
        return
    for record in records:
        try:
            sys.stdout.buffer.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        except orjson.JSONEncodeError as error:
            complain(f"a record cannot be written as JSON: {error}")


def commit(ws: Workspace, events: list[Event], dry_run: bool) -> list[Event]:
    """What the short verbs end in: `append`, then `apply`. Returns the events that were new."""
    from scars.apply.apply import apply
    from scars.base.clock import timestamp
    from scars.log.append import append, prepare
    from scars.workspace.cache import healed

    if dry_run:
        emit(prepare(event, timestamp(ws.now())) for event in events)
        return []
    try:
        new = append(ws, events)
    except OSError as error:
        from scars.apply.delivery import leave_for_hook

        left = leave_for_hook(ws, events, error)
        say("saved; the log cannot be written from here, so the next hook call records it")
        return left
    for problem in healed(ws, lambda: apply(ws)):
        complain(problem)
    return new
