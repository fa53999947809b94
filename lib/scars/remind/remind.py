"""One hook call's `scan | search | gate | rank | checklist`, and its `shown | append`."""

from __future__ import annotations

import os

from scars.base.clock import epoch, timestamp
from scars.base.ids import call_key
from scars.log.log_note import Note, write_reminders
from scars.remind.scan import scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Call, Event, Match
    from scars.hosts import Host
    from scars.remind.session import Session
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

SEARCH_TOOLS = ("Grep", "Glob")


def _uniform() -> float:
    return int.from_bytes(os.urandom(6)) / 2**48  # importing `random` would cost 2 ms


def record(ws: Workspace, events: list[Event]) -> None:
    """For reminders and the like, which hold no captured text. Nobody waits for them, so they skip the fsync."""
    if events:
        from scars.base.events import stamped
        from scars.workspace.locks import Lock

        now = timestamp(ws.now())
        with Lock(ws, "log"):  # when it is not to be had, one O_APPEND write is still whole
            write_reminders(ws, [stamped(event, now) for event in events])


def starts_session(call: Call) -> bool:
    return call["phase"] == "start" or bool(call.get("first"))


def _heartbeat(ws: Workspace, calls: list[str], host: str) -> list[Event]:
    """One event an hour tells a quiet hook from a dead one."""
    hourly = f"called:{host}:{timestamp(ws.now())[:13]}:{ws.known_writer}"
    if hourly in calls:
        return []
    from scars.log.history import open_history

    return [] if open_history(ws).get(hourly) else [{"id": hourly, "type": "host.called", "host": host}]


def _wanted(host: Host, call: Call, match: Match) -> bool:
    """Each match is told at the earliest moment at which this host lets the model read it."""
    if call["phase"] == "before":
        return "before" in host.ADVISES or bool(match["pause"])
    return call["phase"] != "after" or "before" not in host.ADVISES or bool(match.get("fix"))


def _matches(ws: Workspace, note: Note, host: Host, call: Call, meaning: Meaning | None) -> list[Match]:
    """A patch is many actions and one reply: each lesson comes once, with the file that it is about."""
    phase, actions = call["phase"], call["actions"]
    if phase == "after" and ("after" not in host.ADVISES or "before" in host.ADVISES):
        actions = [action for action in actions if action.get("ok") is False and "after" in host.ADVISES]
    elif phase == "prompt":
        actions = [action for action in actions if not action.get("automated")]
    if not actions:
        return []
    scan = scanner(ws, "small" if phase == "prompt" else "folders", note, meaning)
    best: dict[str, Match] = {}
    for action in actions:
        for match in scan(action)["matches"]:
            match |= {"key": call_key(action), "pause": match["pause"] and host.PAUSES and phase == "before"}
            if _wanted(host, call, match) and not best.get(match["lesson"], {}).get("pause"):
                best[match["lesson"]] = match
        if ws.out_of_time():
            break
    return list(best.values())


def gathered(ws: Workspace, note: Note, host: Host, call: Call, session: Callable[[], Session]) -> Action:
    """All that could be said to this call, before the gate."""
    action: Action = {**next(iter(call["actions"]), {}), "session": call["session"], "agent": call["agent"]}
    meaning = None
    if call["phase"] == "prompt" and ws.settings["semantic"]["prompt_hook"] and not action.get("automated"):
        from scars.search.semantic.loading import for_prompt_hook

        meaning = for_prompt_hook(ws)
    action["matches"] = _matches(ws, note, host, call, meaning)
    if call["phase"] in ("start", "prompt") and not action.get("automated"):
        from scars.remind import recall

        action["hints"] = []
        if starts_session(call):
            from scars.remind.brief import digest

            action["hints"] += digest(ws)
        if call["phase"] == "prompt":
            action["hits"] = recall.prompt_hits(ws, action["text"], meaning)
            action["hints"] += recall.prompt_hints(ws, action, session)
    return action


def remind(ws: Workspace, host: Host, call: Call) -> tuple[str, bool]:
    """What to tell the agent, and whether that pauses its call."""
    writer = ws.writer if os.access(ws.root, os.W_OK) else None  # before the caches, which are kept per writer
    note = Note(ws)
    events = _heartbeat(ws, note.calls, host.NAME) if writer else []
    who = {name: value for name, value in (("session", call["session"]), ("agent", call["agent"])) if value}
    compaction: list[Event] = [{"type": "session.compacted", **who}] if call["compacted"] else []
    events += compaction
    searching = call["phase"] == "before" and call["actions"][0].get("tool") in SEARCH_TOOLS
    if searching and ws.settings["mode"]["active"] == "remember":
        events.append({"type": "session.searched", **who})

    def session() -> Session:
        from scars.remind.session import Session

        return Session(note.history.session(call["session"]) + compaction, call["agent"], ws.now())

    action = gathered(ws, note, host, call, session)
    if any(action.get(kind) for kind in ("matches", "hits", "hints")):
        return _tell(ws, host, call, action, session(), events)
    _recorded(ws, events)
    return "", False


def _tell(
    ws: Workspace, host: Host, call: Call, action: Action, session: Session, events: list[Event]
) -> tuple[str, bool]:
    # Most calls have nothing to say, and never load these.
    from scars.remind.checklist import checklist, is_pause, shown
    from scars.remind.gate import gate
    from scars.remind.rank import rank

    limits = ws.settings["settings"]
    action = gate(
        action, session, ws.settings, lambda pause: host.is_sibling(call, pause.get("ref", ""), epoch(pause["ts"]))
    )
    action = rank(action, limits["maxDisplayLessons"], limits["temperature"], _uniform)
    if not _recorded(ws, events + shown(action)):
        # A pause that the log cannot remember would deny every retry too.
        action["matches"] = [match | {"pause": False} for match in action["matches"]]
    return checklist(action), is_pause(action)


def _recorded(ws: Workspace, events: list[Event]) -> bool:
    try:
        record(ws, events)
    except OSError:
        return False
    return True
