"""What a rule may ask about a session. Each answer looks back from the newest action, and no further than it must."""

from __future__ import annotations

import re

from scars.rules.steps import is_project_edit, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.records import Action
    from scars.rules.shell.syntax import Command
    from scars.rules.step import Step

_ENDS_IN_FAILURE = (
    r"failed\b.* with exit code [1-9]|^make.*\*\*\* .*Error|\b[1-9]\d* failed\b.* in \d|^FAIL$|task failed$"
    r"|^error: could not compile|^Found [1-9]\d* errors?( in .*|\.)$|problems? \([1-9]\d* errors?|^BUILD FAILED"
)


class _Past:
    """An earlier action, whose command line is read only if somebody asks."""

    __slots__ = ("action", "steps")

    def __init__(self, action: Action) -> None:
        self.action = action
        self.steps: list[Step] | None = None


class SessionFacts:
    def __init__(self, root: str, newest_first: Iterable[Action] = ()) -> None:
        """`newest_first` is what came before anything that is added; it is consumed only as far as needed."""
        self.root = root
        self._unread = iter(newest_first)
        self._older: list[_Past] = []  # newest first
        self._added: list[_Past] = []  # oldest first

    def add(self, action: Action) -> None:
        self._added.append(_Past(action))

    def is_empty(self) -> bool:
        return next(self._backwards(), None) is None

    def actions(self) -> Iterator[Action]:
        return (past.action for past in self._backwards())

    def last_message(self) -> str:
        """The user's own, with the name of its slash command."""
        for past in self._backwards():
            if _is_from_user(past.action):
                return f"{past.action.get('command') or ''}\n{past.action.get('text') or ''}"
        return ""

    def edited(self) -> Iterator[str]:
        for past in self._backwards():
            yield from (step.path for step in self._steps(past) if is_project_edit(step))

    def turn_edits(self) -> list[Step]:
        """Oldest first."""
        found: list[Step] = []
        for at, past in enumerate(self._backwards()):
            action = past.action
            # A transcript may already hold the very finish that is being asked about.
            ended_a_turn = action.get("finish") and not action.get("agent") and at > 0
            if ended_a_turn or (_is_from_user(action) and not action.get("mid_turn")):
                break
            found += filter(is_project_edit, reversed(self._steps(past)))
        return found[::-1]

    def ran(self) -> Iterator[Command]:
        """What has worked since the last edit. A call with no known result has the benefit of the doubt."""
        for past in self._backwards():
            worked = _has_worked(past.action)
            for step in reversed(self._steps(past)):
                if is_project_edit(step):
                    return
                if worked and step.kind == "run" and step.command:
                    yield step.command

    def _backwards(self) -> Iterator[_Past]:
        yield from reversed(self._added)
        yield from self._older
        for action in self._unread:
            self._older.append(_Past(action))
            yield self._older[-1]

    def _steps(self, past: _Past) -> list[Step]:
        if past.steps is None:
            past.steps = steps(past.action, self.root) if _took_effect(past.action) else []
        return past.steps


class Sessions:
    """The facts of each session in a stream."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.facts: dict[str, SessionFacts] = {}

    def of(self, action: Action) -> SessionFacts:
        session = action.get("session") or ""
        if session not in self.facts:
            self.facts[session] = SessionFacts(self.root)
        return self.facts[session]

    def fetcher(self, action: Action) -> Callable[[], SessionFacts]:
        return lambda: self.of(action)


def _is_from_user(action: Action) -> bool:
    if action.get("action", "prompt") != "prompt":
        return False
    return action.get("role") != "agent" and not action.get("agent") and not action.get("automated")


def _has_worked(action: Action) -> bool:
    """`lint | tail` has the status of `tail`, but task runners and linters end by saying that they failed."""
    if action.get("ok") is False or action.get("interrupted"):
        return False
    if action.get("action") != "exec" or "|" not in action.get("text", ""):
        return True
    last_lines = action.get("output", "")[-400:].strip().split("\n")[-2:]
    return not any(re.search(_ENDS_IN_FAILURE, line) for line in last_lines)


def _took_effect(action: Action) -> bool:
    if action.get("denied") or action.get("rejected"):
        return False
    if action.get("action") == "exec":  # even if it failed: most often the test after its edit did
        return True
    return action.get("action") == "write" and action.get("ok") is not False
