"""Records in and out: JSON lines in a pipe, a table at a terminal, and messages on standard error."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypeVar, cast

import click
import orjson

from scars.base import ScarsError, jsonl
from scars.base.actions import KINDS, checked_action
from scars.cli._options import F, common

if TYPE_CHECKING:
    from scars.base.records import Action, Event, Record
    from scars.workspace.workspace import Workspace

T = TypeVar("T")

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


def _decoded() -> Iterator[tuple[int, list[Record | None]]]:
    """Standard input, as it arrives: the number of a block's first line, and what each line holds."""
    if os.isatty(0):
        raise click.UsageError("This command reads JSON lines on standard input; pipe something into it.")
    first = 1
    for lines in jsonl.blocks(_read):
        yield first, jsonl.decode(lines, first, _bad_line)
        first += len(lines)


def read_batches(check: Callable[[Record], T]) -> Iterator[list[T]]:
    """`check` makes one of our records of each line's object, or refuses it with ScarsError."""
    for first, records in _decoded():
        batch = []
        for number, record in enumerate(records, first):
            if record is None:
                continue
            try:
                batch.append(check(record))
            except ScarsError as error:
                _bad_line(number, str(error))
        yield batch


def read_events() -> Iterator[Event]:
    """For a fold, which skips an event whose fields it cannot use. A check of each line would double its time."""
    records = chain.from_iterable(block for _, block in _decoded())
    return cast("Iterator[Event]", filter(None, records))


def read_records(check: Callable[[Record], T]) -> Iterator[T]:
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
    options = {"session": session or common("session_id"), "action": action, "target": target}
    given = {name: typed(value) for name, value in options.items() if value}
    if not words and not target:
        return read_records(lambda record: checked_action(given | record))
    return iter([checked_action(given | {"text": typed(" ".join(words))})])


def typed(argument: str) -> str:
    """An argument as UTF-8, whatever the locale took it for."""
    return os.fsencode(argument).decode("utf-8", "replace")


def write(data: bytes) -> None:
    sys.stdout.buffer.write(data)


def emit(records: Iterable[Mapping[str, object]], view: str = "events") -> None:
    """`view` names the table in _views.py that a terminal gets."""
    if sys.stdout.isatty():
        from scars.cli._tables import print_table

        print_table(map(dict, records), view)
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
