"""All that the evaluator may look at: an action, and what lies around it. Each part is fetched only when asked for."""

from __future__ import annotations

import os
from functools import cached_property

from scars.rules.steps import steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action
    from scars.rules.session import SessionFacts
    from scars.rules.step import Step

MAX_FILE_BYTES = 16 << 20


class Scene:
    """The disk tells about a call that is still to come. About one in the past, only its record does."""

    MAX_SLOW_REGEXES = 10

    def __init__(self, action: Action, root: str, session: Callable[[], SessionFacts | None] = lambda: None) -> None:
        self.action = action
        self.root = root
        self._fetch_session = session
        self.slow_regexes = 0  # that ran out of time on this action, or were not tried after too many had
        self.kind = kind_of(action)
        self.is_past = not action.keys().isdisjoint(("ok", "output", "denied"))

    @cached_property
    def steps(self) -> list[Step]:
        return steps(self.action, self.root)

    @cached_property
    def session(self) -> SessionFacts | None:
        """What came before this action; None if the host cannot tell."""
        return self._fetch_session()

    def existed(self, step: Step) -> bool:
        if step.created is not None:
            return not step.created
        if step.removes or step.old:
            return True
        if step.whole and (self.is_past or self.action.get("finish")):
            return False  # that it is there now says nothing, and an agent mostly writes new files whole
        return os.path.lexists(step.place)

    def replaced_text(self, step: Step) -> str:
        if step.old or step.created or not step.whole or self.is_past or self.action.get("finish"):
            return step.old
        return _text_of(step.place)

    def branch(self, step: Step) -> str | None:
        """The branch that is checked out where the step acts."""
        if step.branch:
            return step.branch
        folder = os.path.dirname(step.place) if step.place else step.folder
        recorded = self.action.get("branch")
        if folder is None:
            return None
        if isinstance(recorded, str):
            own = os.path.normpath(os.path.join(self.root, self.action.get("cwd") or ""))
            if _git_folder(folder) == _git_folder(own) and (step.place or f"{folder}/".startswith(self.root + "/")):
                return recorded
        is_recorded = self.is_past or "ts" in self.action  # today's branch says nothing about a call in a transcript
        return None if is_recorded else _checked_out(folder)


def kind_of(action: Action) -> str:
    """Its `action`; but "finish" at the end of a turn, and "" for the agent's other words."""
    if action.get("finish"):
        return "" if action.get("agent") else "finish"
    return "" if action.get("role") == "agent" else str(action.get("action", "prompt"))


def _text_of(path: str) -> str:
    if not os.path.isfile(path):  # opening a pipe would wait for ever
        return ""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_FILE_BYTES).decode(errors="replace")
    except OSError:
        return ""


def _git_folder(folder: str) -> str | None:
    while not os.path.exists(git := os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    link = _text_of(git)  # in a linked worktree it is a file that names the folder
    return os.path.join(folder, link.removeprefix("gitdir:").strip()) if link else git


def _checked_out(folder: str) -> str | None:
    git = _git_folder(folder)
    head = _text_of(os.path.join(git, "HEAD")).strip() if git else ""
    return head.removeprefix("ref: refs/heads/") if head.startswith("ref: refs/heads/") else None
