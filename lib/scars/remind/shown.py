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
    from scars.remind.checklist import Entry

CALL_CHARS = 200
REDACTED_CHARS = 4000  # far more than is kept, so that a secret at the cut is seen whole


def shown(action: Action) -> list[Event]:
    """None of these holds captured text."""
    common = _place(action) | present(on=action.get("action", ""))
    events: list[Event] = []
    for entry in entries(action):
        kind, _, text = entry
        events.append({"type": f"{kind}.shown", **_entry_fields(entry, action), **common, "chars": len(text)})
    if events:  # the first also bears the wrapper, so that a reply's events add up to its length
        events[0]["chars"] += len(checklist(action)) - sum(event["chars"] for event in events)
    return events + list(action.get("reactions", []))


def _place(action: Action) -> Event:
    return present(
        session=action.get("session") or DEFAULT_SESSION, agent=action.get("agent", ""), ref=action.get("id", "")
    )


def _entry_fields(entry: Entry, action: Action) -> Event:
    if entry[0] == "lesson":
        return _lesson_fields(entry[1], action)
    if entry[0] == "memory":
        return {"key": hit_key(entry[1])}
    return {"kind": entry[1]["kind"]}


def _lesson_fields(match: Match, action: Action) -> Event:
    fields: Event = {"lesson": match["lesson"], "key": key_of(match, action), **present(part=match.get("part", ""))}
    for flag in ("pause", "fix"):
        if match.get(flag):
            fields[flag] = True
    if match.get("then"):
        fields["then"] = match["then"]
    if match.get("round") is not None:
        fields["round"] = match["round"]
    return fields


def paused_calls(action: Action) -> list[Event]:
    """Which call each lesson paused. That is captured text, and so goes in a private event of its own."""
    events: list[Event] = []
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
