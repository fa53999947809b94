"""journal.written events → the bullets of a daily log, and the block in SESSION-STATE.md."""

from __future__ import annotations

from more_itertools import map_reduce

from scars.base.records import Event
from scars.markdown.blocks import inert
from scars.markdown.syntax import heading, line_end, one_line

STATE_ITEMS = 8


def entry_text(event: Event) -> str:
    text = inert(one_line("".join(c if c.isprintable() else " " for c in event["text"][:2000]), 500))
    if event["kind"] not in ("changed", "failed"):
        return text
    return "`" + text.replace("`", "'") + "`"


def _session_name(event: Event) -> str:
    name = f"{event.get('host', '')[:20]} session {event.get('session', '')[-8:]}"
    return "".join(character for character in name if character.isalnum() or character in " -_").strip().capitalize()


def session_heading(event: Event) -> str:
    return f"## {_session_name(event)}"


def bullet_line(event: Event) -> str:
    return f"- {event['time']} {event['kind'].capitalize()}: {entry_text(event)}"


def with_bullets(text: str, events: list[Event]) -> str:
    """A day's log with the bullets that it lacks. They are only ever appended, as people and hosts do."""
    lines = [line.rstrip() for line in text.split("\n")]
    present = set(lines)
    added = [] if text else [f"# {events[0]['day']}"]
    last_heading = next((line for line in reversed(lines) if heading(line)[0]), "")
    for name, own in map_reduce(events, _session_name).items():
        for event in own:
            line = bullet_line(event)
            if line not in present:
                if last_heading != f"## {name}":
                    last_heading = f"## {name}"
                    added += ["", last_heading]
                added.append(line)
                present.add(line)
    end = line_end(text)
    if added and text and not text.endswith("\n"):
        text += end
    return text + "".join(line + end for line in added)


def session_state(events: list[Event]) -> str:
    """Where a session stood, from its events, oldest first."""
    last = events[-1]
    turn = max((at for at, event in enumerate(events) if event["kind"] in ("asked", "corrected")), default=0)
    said = map_reduce(events, lambda event: event["kind"], entry_text)
    latest = map_reduce(events[turn:], lambda event: event["kind"], entry_text)
    rows = {
        "Asked": said.get("asked", [])[-2:],
        "Corrected": said.get("corrected", [])[-3:],
        "Changed": [", ".join(list(dict.fromkeys(said.get("changed", [])))[-STATE_ITEMS:])],
        "Failed in the last turn": [", ".join(latest.get("failed", [])[-STATE_ITEMS:])],
        "Concluded": latest.get("concluded", ["nothing yet; the last turn was unfinished"])[-1:],
    }
    bullets = (f"- {label}: {text}" for label, texts in rows.items() for text in texts if text)
    return "\n".join([f"## {_session_name(last)}, last active {last['day']} {last['time']}", *bullets])
