"""The events that say what an action was told, and how it answered earlier pauses."""

from __future__ import annotations

from scars.base.events import present
from scars.base.ids import DEFAULT_SESSION
from scars.remind.checklist import checklist, entries
from scars.remind.gate import hit_key
from scars.remind.pauses import key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event, Match

CALL_CHARS = 200
REDACTED_CHARS = 4000  # far more than is kept, so that a secret at the cut is seen whole


def shown(action: Action) -> list[Event]:
    """None of these holds captured text."""
    common = _place(action) | present(on=action.get("action"))
    events = []
    for kind, record, text in entries(action):
        if kind == "lesson":
            own = _lesson_fields(record, action)
        elif kind == "memory":
            own = {"key": hit_key(record)}
        else:
            own = {"kind": record["kind"]}
        events.append({"type": f"{kind}.shown", **own, **common, "chars": len(text)})
    if events:  # the first also bears the wrapper, so that a reply's events add up to its length
        events[0]["chars"] += len(checklist(action)) - sum(event["chars"] for event in events)
    return events + list(action.get("reactions", []))


def _place(action: Action) -> Event:
    return present(session=action.get("session") or DEFAULT_SESSION, agent=action.get("agent"), ref=action.get("id"))


def _lesson_fields(match: Match, action: Action) -> Event:
    flags = {name: True for name in ("pause", "fix") if match.get(name)}
    rule = present(then=match.get("then"), round=match.get("round"))
    return {"lesson": match["lesson"], "key": key_of(match, action), **flags, **rule}


def paused_calls(action: Action) -> list[Event]:
    """Which call each lesson paused. That is captured text, and so goes in a private event of its own."""
    events = []
    for match in action.get("matches", []):
        if match.get("pause") and not action.get("finish"):
            call = _call_text(action, match.get("file") or action.get("target"))
            events.append({"type": "lesson.paused", "lesson": match["lesson"], **_place(action), "call": call})
    return events


def with_next_call(action: Action, reactions: list[Event]) -> list[Event]:
    """The answers to earlier pauses, each naming this call. That makes them private too."""
    if action.get("action") == "prompt":
        return reactions
    call = _call_text(action, action.get("target"))
    return [event | {"call": call} if event["type"] == "lesson.answered" else event for event in reactions]


def _call_text(action: Action, file: str | None) -> str:
    """A command's first line, or a file's or a tool's name: never what is written, nor a tool's arguments."""
    from scars.privacy.captured import redact_captured

    kind = action.get("action")
    if kind == "exec":
        text = action.get("text", "").strip()
    elif file:
        folder = f"{action.get('cwd')}/"
        text = f"{kind} {file.removeprefix(folder)}"
    else:
        text = str(action.get("tool") or kind)
    return redact_captured(text[:REDACTED_CHARS]).partition("\n")[0][:CALL_CHARS]
