"""What a rule may ask about a session, as a fold over its actions."""

from __future__ import annotations

from scars.rules.steps import steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Action
    from scars.rules.shell.syntax import Command
    from scars.rules.steps import Step


class SessionFacts:
    def __init__(self, root: str, actions: Iterable[Action] = ()) -> None:
        self.root = root
        self.last_message = ""  # the user's own
        self.edited: set[str] = set()  # paths
        self.turn_edits: list[Step] = []  # since the user last spoke, or the agent last finished
        self.ran: list[Command] = []  # what has worked since the last edit
        for action in actions:
            self.add(action)

    def add(self, action: Action) -> None:
        if action.get("action", "prompt") == "prompt" or action.get("finish"):
            self._add_message(action)
            return
        if action.get("denied") or action.get("action") not in ("exec", "write"):
            return
        worked = action.get("ok") is not False and not action.get("interrupted")
        if not worked and action["action"] == "write":
            return
        # A command line that failed has most likely made its edits all the same: the test after them failed.
        for step in steps(action, self.root):
            if is_project_edit(step):
                self.edited.add(step.path)
                self.turn_edits.append(step)
                self.ran = []
            elif step.kind == "run" and step.command and worked:
                self.ran.append(step.command)

    def _add_message(self, action: Action) -> None:
        if action.get("agent"):  # between the agent and a subagent
            return
        if action.get("finish"):
            self.turn_edits = []
        elif action.get("role") != "agent" and not action.get("automated"):
            self.last_message = action.get("text") or ""
            self.turn_edits = []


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


def is_project_edit(step: Step) -> bool:
    """Scratch files elsewhere, kept output and the agent's own notes are no work on the project."""
    if step.kind != "edit" or step.captures or step.path.startswith("/"):
        return False
    return not step.path.startswith((".git/", "memory/lessons/"))
