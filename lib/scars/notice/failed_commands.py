"""Listens for commands that fail, and for the ones that fix them."""

from __future__ import annotations

from collections import deque

from scars.notice import failures
from scars.notice.trigger import MAX_SCRIPT_CHARS, MAX_TEXT_CHARS, is_from_user, text_of, trigger
from scars.privacy.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Event

MAX_OUTPUT_CHARS = 20_000
# A fix comes within this many commands of its failure.
FIX_DISTANCE = 6


class FailedCommands:
    def __init__(self, root: str) -> None:
        # One place for each recent command: the error event of one that failed and is not fixed yet, else None.
        self.recent: deque[Event | None] = deque(maxlen=FIX_DISTANCE)

    def hear(self, action: Action) -> Iterable[Event]:
        text = text_of(action)
        if is_from_user(action):
            self.recent.clear()
        elif action.get("action") == "exec" and len(text) <= MAX_SCRIPT_CHARS and not action.get("denied"):
            yield from _from_command(action, text, self)


def _from_command(action: Action, text: str, turn: FailedCommands) -> Iterator[Event]:
    error = None
    if action.get("ok") is False and len(command := redact(text).strip()) <= MAX_TEXT_CHARS:
        output = failures.error_lines(redact(text_of(action, "output"))[-MAX_OUTPUT_CHARS:])
        if failures.is_worth_filing(failures.acting_commands(text), output):
            error = trigger("error", action, command) | {"output": output}
            yield dict(error)
    elif action.get("ok") is True and any(turn.recent) and len(command := redact(text).strip()) <= MAX_TEXT_CHARS:
        yield from _fixes(action, command, turn)
    turn.recent.append(error)


def _fixes(action: Action, command: str, turn: FailedCommands) -> Iterator[Event]:
    worked = failures.acting_commands(command)
    retried = []
    for at, error in enumerate(list(turn.recent)):
        if error and failures.is_retry(failures.acting_commands(error["text"]), worked):
            retried.append(error)
            turn.recent[at] = None
    # If a failed command now works as it was, something else fixed it.
    if retried and not any(failures.is_typo(e["text"], command) for e in retried):
        yield trigger("fix", action, command) | {"failed": retried[0]["text"], "output": retried[0]["output"]}
