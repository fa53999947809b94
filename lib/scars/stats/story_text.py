"""A lesson's events in plain words."""

from __future__ import annotations

from scars.log.results import SUCCESSES, by_session, result_of
from scars.remind.session import FINISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import TypedDict

    from scars.base.records import Event

    class Chapter(TypedDict):
        ts: str
        type: str
        what: str
        detail: str
        session: str | None


TREND = 12
TREND_EVENTS = 3 * TREND  # a session may have several outcomes
ORIGINS = {
    "correction": "drafted from that correction",
    "fix": "drafted from that fix",
    "trap": "from an error of this environment",
    "habit": "from a follow-up that kept coming",
    "instruction": "from an instruction file",
    "import": "imported",
}
ALWAYS_THE_SAME = {
    "overruled": ("stopped", "it is mostly overridden, so it no longer pauses"),
    "explained": ("reason", ""),
    "linked": ("linked", "it covers this too"),
}
RESULTS = {
    "heeded": "the agent did as it says",
    "overridden": "the call went ahead all the same",
    "repeated": "the mistake was made all the same",
    "unproven": "nothing went wrong afterwards, which version 0.1 took for a success",
}


def trend(outcomes: Iterable[Event]) -> list[bool]:
    """Whether each of one lesson's last sessions was a success."""
    return [result in SUCCESSES for result in by_session(outcomes).values()][-TREND:]


def results_in_words(counts: Mapping[str, int]) -> str:
    """Of stats or totals: "3 heeded, 1 overridden"."""
    parts = [f"{counts[result]:,} {result}" for result in RESULTS if counts[result]]
    imported = counts["successes"] + counts["failures"] - sum(counts[result] for result in RESULTS)
    if imported:
        parts.append(f"{imported:,} imported")
    return ", ".join(parts)


def trigger_words(trigger: Event) -> str:
    text = str(trigger.get("text", ""))[:400]
    if trigger.get("kind") == "fix":
        return f"`{str(trigger.get('failed'))[:200]}` failed, and `{text}` worked"
    if trigger.get("kind") == "error":
        return f"the agent's `{text}` failed"
    if trigger.get("kind") == "worked":
        return f"`{text}` worked"
    if trigger.get("kind") == "memory":
        return f'the agent wrote to its memory "{" ".join(text.split())}"'
    if trigger.get("kind") == "reflection":
        return "a model read the day's turns"
    about = str(trigger.get("command") or trigger.get("target") or "")[:200]
    return (f"after `{about}`, " if about else "") + f'the user said "{text}"'


def chapter(event: Event, trigger: Event | None = None) -> Chapter:
    """`trigger` is the correction or fix that the event refers to."""
    what, detail = _in_words(event)
    detail = ": ".join(filter(None, [detail, trigger_words(trigger) if trigger else ""]))
    return {"ts": event["ts"], "type": event["type"], "what": what, "detail": detail, "session": event.get("session")}


def _in_words(event: Event) -> tuple[str, str]:
    get = event.get
    kind = event["type"].partition(".")[2]
    if kind in ALWAYS_THE_SAME:
        return ALWAYS_THE_SAME[kind]
    match kind:
        case "detected":
            return str(get("kind")), trigger_words(event)
        case "recorded":
            return "written", ORIGINS.get(str(get("origin")), "with `scars add`")
        case "baseline":
            return "counts", f"its file brought {get('successes', 0)} successes and {get('failures', 0)} failures"
        case "shown":
            return _reminder(event)
        case "answered":
            step = "sent the same call again" if get("retry") else f"went on with `{get('call')}`"
            return "next", f"the agent {step}"
        case "outcome":
            result = result_of(event | {"success": bool(get("success"))})
            return result, RESULTS[result]
        case "repeated":
            return _repeat(event)
        case "marked":
            return str(get("status")), f"by {event['by']}" if get("by") else ""
        case other:
            return other, f"to {event['level']}" if get("level") else ""


def _repeat(event: Event) -> tuple[str, str]:
    if event.get("early"):
        return "repeat", "in another session, before the lesson was written"
    return ("missed", "the mistake came again, unreminded") if event.get("missed") else ("repeat", "it came up again")


def _reminder(event: Event) -> tuple[str, str]:
    call = f"`{event['call']}`" if event.get("call") else "a call"
    if event.get("key") == FINISH:
        return "pause", "it sent the agent back at the end of a turn"
    if event.get("pause"):
        return "pause", f"it asked about {call}" if event.get("then") == "ask" else f"it stopped {call}"
    if event.get("fix"):
        return "advice", "after a failure"
    return "advice", "at a prompt" if event.get("on") == "prompt" else ""
