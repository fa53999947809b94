"""Actions → the corrections, feature requests, errors and fixes among them."""

from __future__ import annotations

from collections import deque

from scars.base.ids import derive_id
from scars.markdown.syntax import shortened
from scars.notice import failures
from scars.notice.classify import classify
from scars.notice.own_words import own_words
from scars.notice.subject import has_acted, is_interjection, subject
from scars.privacy.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Event

MAX_TEXT_CHARS = 500
MAX_SCRIPT_CHARS = 20_000
MAX_OUTPUT_CHARS = 20_000
MAX_SESSIONS = 1000
REMEMBERED_ACTIONS = 50
# A fix comes within this many commands of its failure.
FIX_DISTANCE = 6


class _Turn:
    """What the agent has done since the user last spoke. Only an unfinished objection keeps anything older."""

    def __init__(self) -> None:
        self.changes: deque[Action] = deque(maxlen=REMEMBERED_ACTIONS)
        # One place for each recent command: the error event of one that failed and is not fixed yet, else None.
        self.recent: deque[Event | None] = deque(maxlen=FIX_DISTANCE)
        self.halted: Iterable[Action] = ()  # what the user has just stopped, without saying why
        self.unexplained: Event | None = None  # that correction, if it was one


def detect(actions: Iterable[Action], root: str = "") -> Iterator[Event]:
    """Yield a trigger.detected event for each sure case, naming files from `root`. Sessions may be interleaved."""
    turns: dict[str, _Turn] = {}
    for action in actions:
        if action.get("automated") or action.get("role") == "agent":
            continue
        session = str(action.get("session"))
        turn = turns[session] = turns.pop(session) if session in turns else _Turn()
        if len(turns) > MAX_SESSIONS:
            del turns[next(iter(turns))]
        kind, text = action.get("action"), _string(action, "text")
        if kind == "prompt" and not action.get("agent"):
            turns[session] = _Turn()
            yield from _from_prompt(action, text, turn, turns[session], root)
        elif kind == "write" and _string(action, "target"):
            turn.changes.append({"action": kind, "target": action["target"], "cwd": action.get("cwd")})
        elif kind == "exec" and len(text) <= MAX_SCRIPT_CHARS:
            turn.changes.append({"action": kind, "text": text, "cwd": action.get("cwd")})
            if not action.get("denied"):
                yield from _from_command(action, text, turn)


def _string(action: Action, field: str) -> str:
    value = action.get(field)
    return value if isinstance(value, str) else ""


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
        yield _event(str(kind), action, words)
        return
    from scars.notice.reasons import gives_reason, lacks_reason

    if first and about.items() <= first.items() and gives_reason(words, action, first, acted):
        same = {field: first[field] for field in ("command", "target") if field in first}
        yield _event("correction", action, words) | same | {"follows": first["id"]}
    elif kind:
        event = _event(kind, action, words) | about
        if about and lacks_reason(event):
            following.halted, following.unexplained = changes, following.unexplained or dict(event)
        yield event


def _from_command(action: Action, text: str, turn: _Turn) -> Iterator[Event]:
    error = None
    if action.get("ok") is False and len(command := redact(text).strip()) <= MAX_TEXT_CHARS:
        output = failures.error_lines(redact(_string(action, "output"))[-MAX_OUTPUT_CHARS:])
        if failures.is_worth_filing(failures.acting_commands(text), output):
            error = _event("error", action, command) | {"output": output}
            yield dict(error)
    elif action.get("ok") is True and any(turn.recent) and len(command := redact(text).strip()) <= MAX_TEXT_CHARS:
        yield from _fixes(action, command, turn)
    turn.recent.append(error)


def _fixes(action: Action, command: str, turn: _Turn) -> Iterator[Event]:
    worked = failures.acting_commands(command)
    retried = []
    for at, error in enumerate(list(turn.recent)):
        if error and failures.is_retry(failures.acting_commands(error["text"]), worked):
            retried.append(error)
            turn.recent[at] = None
    # If a failed command now works as it was, something else fixed it.
    if retried and not any(failures.is_typo(e["text"], command) for e in retried):
        yield _event("fix", action, command) | {"failed": retried[0]["text"], "output": retried[0]["output"]}


def _event(kind: str, action: Action, text: str) -> Event:
    # A resumed session copies rows with their id and time, so the session only stands in for a missing time.
    origin = action.get("ts") or action.get("session")
    event = {"id": derive_id(kind, action.get("id"), origin, text), "type": "trigger.detected", "kind": kind}
    copied = (("ts", "ts"), ("ref", "id"), ("session", "session"), ("host", "host"))
    return (
        event | {name: str(action[field]) for name, field in copied if action.get(field) is not None} | {"text": text}
    )
