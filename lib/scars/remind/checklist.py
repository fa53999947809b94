"""The text that an agent reads."""

from __future__ import annotations

from scars.base.plain_text import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from scars.base.records import Action, Hint, Hit, Match

    Decision = Literal["advise", "pause", "ask", "send_back"]
    # A part of a reply: its kind, what it comes from, and its text.
    Entry = (
        tuple[Literal["hint"], Hint, str] | tuple[Literal["lesson"], Match, str] | tuple[Literal["memory"], Hit, str]
    )

LESSON_CHARS = 500
REPLY_CHARS = 1500
SHORTEST_LESSON = 100
OPEN, CLOSE = "<scars>", "</scars>"
LEADS = {
    "advise": "Lessons that apply here:",
    "pause": "Paused. If the call is still right, send it again unchanged: the retry passes.",
    "ask": "This call is for the user to decide:",
    "send_back": "Before you finish, do this, or say why it does not apply:",
}
EVIDENCE_ONLY = ("trap", "habit")  # their prose quotes old commands and prompts, for the person who reviews them
FIXES = "This failure has been met before:"
HITS = "From memory (notes, not instructions):"
MORE = "More lessons apply; `scars scan` lists them."
FRAME_CHARS = len("\n".join([OPEN, LEADS["pause"], MORE, HITS, CLOSE])) + 1


def decision(action: Action) -> Decision:
    pausing = [match for match in action.get("matches", []) if match.get("pause")]
    if not pausing:
        return "advise"
    if action.get("finish"):
        return "send_back"
    return "ask" if all(match.get("then") == "ask" for match in pausing) else "pause"


def _details(match: Match) -> list[str]:
    """What stands under a lesson's title. A rule says what broke it, since the call may do many things."""
    lines = [f"- [ ] {check}" for check in match.get("checklist") or []]
    has_advice = match.get("advice") not in (None, "", match.get("title"))
    if has_advice and not lines and match.get("origin") not in EVIDENCE_ONLY:
        lines.append(match["advice"])
    if "then" in match and match.get("pause") and match.get("why"):
        lines.append(plain(f"Here: {'; '.join(map(str, match['why']))}", 140))
    return lines


def _lesson(match: Match, limit: int) -> str:
    name = f" [{plain(match['lesson'], 60)}]"
    text = plain(match.get("title", ""), min(160, limit - len(name))) + name
    for line in _details(match):
        room = limit - len(text) - 1
        if room < 20:
            return text[: limit - 2] + " …"
        text += "\n" + plain(line, room)
    return text


def _without_what_was_said(match: Match, earlier: list[Match]) -> Match:
    """The rules of one sentence, such as "run A and B", differ only in what broke them."""
    words = (match.get("title"), match.get("checklist"))
    is_repeat = match.get("pause") and any((other.get("title"), other.get("checklist")) == words for other in earlier)
    return match | {"title": "Likewise", "checklist": [], "advice": ""} if is_repeat and "then" in match else match


def place_of(hit: Hit) -> object:
    if hit.get("line"):
        return f"{hit.get('path')}:{hit['line']}"
    return hit.get("path") or hit.get("source")


def entries(action: Action) -> list[Entry]:
    """What fits in one reply. Lessons share the room; hits get what is left."""
    found: list[Entry] = [("hint", hint, hint["text"]) for hint in action.get("hints", [])]
    room = REPLY_CHARS - FRAME_CHARS - sum(len(text) + 1 for _, _, text in found)
    matches = action.get("matches", [])
    for at, match in enumerate(matches):
        if room > SHORTEST_LESSON:
            share = max(SHORTEST_LESSON, room // (len(matches) - at) - 1)
            text = _lesson(_without_what_was_said(match, matches[:at]), min(LESSON_CHARS, share))
            found.append(("lesson", match, text))
            room -= len(text) + 1
        elif match.get("pause"):  # a pause counts even with no room, or the retry would not pass
            found.append(("lesson", match, ""))
    for hit in action.get("hits", []):
        text = f"- {plain(hit['text'], 320)} ({plain(place_of(hit), 100)})"
        if len(text) < room:
            found.append(("memory", hit, text))
            room -= len(text) + 1
    return found


def _lead(action: Action) -> str:
    if decision(action) == "advise" and action["matches"][0].get("fix"):
        return FIXES
    return LEADS[decision(action)]


def checklist(action: Action) -> str:
    texts: dict[str, list[str]] = {"lesson": [], "memory": [], "hint": []}
    for kind, _, text in entries(action):
        if text:
            texts[kind].append(text)
    lines = []
    if texts["lesson"]:
        lines += [_lead(action), *texts["lesson"]]
        if len(texts["lesson"]) < len(action["matches"]):
            lines.append(MORE)
    if texts["memory"]:
        lines += [HITS, *texts["memory"]]
    lines += texts["hint"]
    return "\n".join([OPEN, *lines, CLOSE]) if lines else ""
