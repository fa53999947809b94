"""What only the order of a session's actions shows: where a turn ends, and what a prompt was typed against."""

from __future__ import annotations

from scars.hosts.actions import cut_short

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action

# A reader yields this where the user stopped the agent. It becomes a field of the next prompt.
INTERRUPTION: Action = {"action": "interruption"}


def answered(waiting: dict[str, Action], call_id: str) -> list[Action]:
    """Takes the actions of one call. A patch has one for each file."""
    return [waiting.pop(key) for key in list(waiting) if call_id in (key, key.rpartition(":")[0])]


def unanswered(waiting: dict[str, Action]) -> list[Action]:
    """Takes the calls that never got a result."""
    left = list(waiting.values())
    waiting.clear()
    return left


def interruption(waiting: dict[str, Action]) -> list[Action]:
    return [*map(cut_short, unanswered(waiting)), INTERRUPTION]


def starts_turn(action: Action) -> bool:
    return action["action"] == "prompt" and not action.get("mid_turn")


def last_turns(actions: list[Action], turns: int) -> list[Action] | None:
    starts = [place for place, action in enumerate(actions) if starts_turn(action)]
    return actions[starts[-turns] :] if len(starts) >= turns else None


def in_turns(actions: Iterable[Action]) -> Iterator[Action]:
    return _without_echoes(_with_objections(_with_finishes(actions)))


def _without_echoes(actions: Iterable[Action]) -> Iterator[Action]:
    """A host may hand the running turn its own prompt again. That must not count as said twice."""
    last_said = None
    for action in actions:
        if action["action"] == "prompt":
            if action["text"] == last_said and action.get("mid_turn") and "refuses" not in action:
                continue
            last_said = action["text"]
        yield action


def _with_finishes(actions: Iterable[Action]) -> Iterator[Action]:
    """The agent's words end a turn when a new one follows, or nothing. A reader that knows sets `finish` itself."""
    words = None
    for action in actions:
        if words:
            yield _settled(words, starts_turn(action))
        words = action if "role" in action else None
        if not words:
            yield action
    if words:
        yield _settled(words, True)


def _settled(words: Action, is_last: bool) -> Action:
    if words.pop("finish", is_last) and "agent" not in words:
        words["finish"] = True
    return words


def _with_objections(actions: Iterable[Action]) -> Iterator[Action]:
    """What the user says right after stopping the agent is about the call that was stopped."""
    stopped_call, interrupted = None, False
    for action in actions:
        if action is INTERRUPTION:
            interrupted = True
            continue
        if action["action"] == "prompt":
            if stopped_call and "answers" not in action:
                action.setdefault("refuses", stopped_call)
            if interrupted:
                action["interrupts"] = True
            stopped_call, interrupted = None, False
        elif "refused" in action or "interrupted" in action:
            stopped_call = stopped_call or action["id"]
        elif "role" in action:  # the agent went on by itself
            stopped_call, interrupted = None, False
        yield action
