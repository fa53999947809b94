"""Listens for what the user says."""

from __future__ import annotations

from collections import deque

from scars.markdown.syntax import shortened
from scars.notice.classify import classify
from scars.notice.own_words import own_words
from scars.notice.subject import has_acted, is_interjection, subject
from scars.notice.trigger import MAX_SCRIPT_CHARS, MAX_TEXT_CHARS, is_from_user, text_of, trigger
from scars.privacy.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Event

REMEMBERED_ACTIONS = 50


class _Turn:
    def __init__(self) -> None:
        self.changes: deque[Action] = deque(maxlen=REMEMBERED_ACTIONS)
        self.halted: Iterable[Action] = ()  # what the user has just stopped, without saying why
        self.unexplained: Event | None = None  # that correction, if it was one


class Corrections:
    def __init__(self, root: str) -> None:
        self.root, self.turn = root, _Turn()

    def hear(self, action: Action) -> Iterable[Event]:
        kind, text, turn = action.get("action"), text_of(action), self.turn
        if is_from_user(action):
            self.turn = _Turn()
            yield from _from_prompt(action, text, turn, self.turn, self.root)
        elif kind == "write" and text_of(action, "target"):
            turn.changes.append({"action": kind, "target": action["target"], "cwd": action.get("cwd")})
        elif kind == "exec" and len(text) <= MAX_SCRIPT_CHARS:
            turn.changes.append({"action": kind, "text": text, "cwd": action.get("cwd")})


def _from_prompt(action: Action, text: str, turn: _Turn, following: _Turn, root: str) -> Iterator[Event]:
    kind, _, sure = classify(text)
    kind, first = kind if sure else None, turn.unexplained
    acted = not turn.halted or has_acted(turn.changes)
    changes = turn.changes if acted else turn.halted
    if is_interjection(text):
        following.halted, following.unexplained = changes, None if acted else first
    if not (kind or first):
        return
    words = shortened(own_words(redact(text)), MAX_TEXT_CHARS)
    found = subject(words, changes, root) if kind == "correction" and changes else {}
    about = {field: redact(value) for field, value in found.items()}
    if not (about or first) or kind == "feature_request":
        yield trigger(str(kind), action, words)
        return
    from scars.notice.reasons import gives_reason, lacks_reason

    if first and about.items() <= first.items() and gives_reason(words, action, first, acted):
        same = {field: first[field] for field in ("command", "target") if field in first}
        yield trigger("correction", action, words) | same | {"follows": first["id"]}
    elif kind:
        event = trigger(kind, action, words) | about
        if about and lacks_reason(event):
            following.halted, following.unexplained = changes, following.unexplained or dict(event)
        yield event
