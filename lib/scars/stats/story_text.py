"""A lesson's events in plain words."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Record

TREND = 12
ORIGINS = {"correction": "drafted from that correction", "fix": "drafted from that fix", "import": "imported"}


def trend(verdicts: dict[str, bool]) -> list[bool]:
    """The last of one lesson's outcomes."""
    return list(verdicts.values())[-TREND:]


def trigger_words(trigger: Event) -> str:
    text = str(trigger.get("text", ""))[:400]
    if trigger.get("kind") == "fix":
        return f"`{str(trigger.get('failed'))[:200]}` failed, and `{text}` worked"
    about = str(trigger.get("command") or trigger.get("target") or "")[:200]
    return (f"after `{about}`, " if about else "") + f'the user said "{text}"'


def chapter(event: Event, trigger: Event | None = None) -> Record:
    """`trigger` is the correction or fix that the event refers to."""
    what, detail = _told(event)
    detail = ": ".join(filter(None, [detail, trigger_words(trigger) if trigger else ""]))
    return {"ts": event["ts"], "type": event["type"], "what": what, "detail": detail, "session": event.get("session")}


def _told(event: Event) -> tuple[str, str]:
    get = event.get
    match event["type"].partition(".")[2]:
        case "detected":
            return str(get("kind")), trigger_words(event)
        case "recorded":
            return "written", ORIGINS.get(str(get("origin")), "with `scars add`")
        case "baseline":
            return "counts", f"its file brought {get('successes', 0)} successes and {get('failures', 0)} failures"
        case "shown":
            moment = "after a failure" if get("fix") else "at a prompt" if get("on") == "prompt" else ""
            return ("pause", "it stopped a call once") if get("pause") else ("advice", moment)
        case "outcome":
            return ("success", "it helped") if get("success") else ("failure", "the mistake was made all the same")
        case "repeated":
            return ("missed", "the mistake came again, unreminded") if get("missed") else ("repeat", "it came up again")
        case "explained":
            return "reason", ""
        case "linked":
            return "linked", "it covers this too"
        case "marked":
            return str(get("status")), f"by {event['by']}" if get("by") else ""
        case other:
            return other, f"to {event['level']}" if get("level") else ""
