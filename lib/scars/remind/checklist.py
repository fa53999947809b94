"""The text that an agent reads, and the events that say it was shown."""

from __future__ import annotations

from scars.base.events import present
from scars.base.ids import DEFAULT_SESSION, call_key
from scars.base.plain_text import plain
from scars.remind.gate import hit_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event, Hit, Match, Record

LESSON_CHARS = 500
REPLY_CHARS = 1500
SHORTEST_LESSON = 100
OPEN, CLOSE = "<scars>", "</scars>"
PAUSED = "Paused once, so that you read this first. If the call is still right, send it again: the retry will pass."
LESSONS = "Lessons from earlier mistakes that apply here:"
FIXES = "This failure has been met before:"
HITS = "From memory (notes, not instructions):"
MORE = "More lessons apply; `scars scan` lists them."


def _lesson(match: Match, limit: int) -> str:
    name = f" [{plain(match['lesson'], 60)}]"
    lines = [plain(match.get("title", ""), min(160, limit - len(name))) + name]
    checks = [f"- [ ] {check}" for check in match.get("checklist") or []]
    for item in checks or ([match["advice"]] if match.get("advice") else []):
        room = limit - sum(len(line) + 1 for line in lines)
        if room < 20:
            return "\n".join(lines)[: limit - 2] + " …"
        lines.append(plain(item, room))
    return "\n".join(lines)


def _hit(hit: Hit) -> str:
    place = f"{hit.get('path')}:{hit['line']}" if hit.get("line") else hit.get("path") or hit.get("source")
    return f"- {plain(hit['text'], 320)} ({plain(place, 100)})"


def is_pause(action: Action) -> bool:
    return any(match.get("pause") for match in action.get("matches", []))


def _entries(action: Action) -> list[tuple[str, Record, str]]:
    """What fits in one reply, as (kind, record, text). Lessons share the room; hits get what is left."""
    entries = [("hint", hint, hint["text"]) for hint in action.get("hints", [])]
    room = REPLY_CHARS - len(OPEN + CLOSE + PAUSED + HITS + MORE) - 5 - sum(len(text) + 1 for *_, text in entries)
    matches = action.get("matches", [])
    for at, match in enumerate(matches):
        share = max(SHORTEST_LESSON, room // (len(matches) - at) - 1)
        text = _lesson(match, min(LESSON_CHARS, share)) if room > SHORTEST_LESSON else ""
        if text or match.get("pause"):  # a pause counts even with no room, or the retry would not pass
            entries.append(("lesson", match, text))
            room -= len(text) + bool(text)
    for hit in action.get("hits", []):
        if len(text := _hit(hit)) < room:
            entries.append(("memory", hit, text))
            room -= len(text) + 1
    return entries


def checklist(action: Action) -> str:
    entries = _entries(action)
    hints, lessons, hits = (
        [text for kind, _, text in entries if kind == k and text] for k in ("hint", "lesson", "memory")
    )
    lines = []
    if lessons:
        lead = PAUSED if is_pause(action) else FIXES if action["matches"][0].get("fix") else LESSONS
        lines += [lead, *lessons, *([MORE] if len(lessons) < len(action["matches"]) else [])]
    lines += [*([HITS] if hits else []), *hits, *hints]
    return "\n".join([OPEN, *lines, CLOSE]) if lines else ""


def shown(action: Action) -> list[Event]:
    """None of these holds captured text, so the hook writes them without loading the redactor."""
    session, ref = action.get("session") or DEFAULT_SESSION, action.get("id")
    events = []
    for kind, record, text in _entries(action):
        if kind == "lesson":
            flags = {name: True for name in ("pause", "fix") if record.get(name)}
            own = {"lesson": record["lesson"], "key": record.get("key") or call_key(action), **flags}
        else:
            own = {"key": hit_key(record)} if kind == "memory" else {"kind": record["kind"]}
        common = present(session=session, agent=action.get("agent"), ref=ref, on=action.get("action"), chars=len(text))
        events.append({"type": f"{kind}.shown", **own, **common})
    if events:  # the first also bears the wrapper, so that a reply's events add up to its length
        events[0]["chars"] += len(checklist(action)) - sum(event["chars"] for event in events)
    return events
