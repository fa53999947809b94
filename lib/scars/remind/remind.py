"""One hook call's `scan | recall | gate | checklist`, and its `shown | append`."""

from __future__ import annotations

import os

from scars.base.clock import epoch, timestamp
from scars.base.events import present
from scars.log.history import open_history
from scars.remind.moments import call_matches
from scars.remind.session import may_have_open_pause, open_session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Event, Reply
    from scars.hosts import Host
    from scars.remind.gate import Gate
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

SEARCH_TOOLS = ("Grep", "Glob")


def starts_session(call: Call) -> bool:
    return call["phase"] == "start" or bool(call.get("first"))


def gathered(ws: Workspace, host: Host, call: Call) -> Action:
    """`scan | recall`: all that could be said to this call."""
    first = call["actions"][0] if call["actions"] else {}
    action: Action = first | {"session": call["session"], "agent": call["agent"]}
    is_typed = call["phase"] == "prompt" and not action.get("automated")
    meaning = _meaning(ws) if is_typed else None
    action["matches"] = call_matches(ws, host, call, meaning)
    if ws.visiting:  # its notes and its past sessions are another project's
        return action
    if is_typed and "prompt" in host.ADVISES:
        from scars.remind.recall import recall

        action = recall(ws, action, meaning)
    if starts_session(call) and not action.get("automated"):
        from scars.remind.brief import brief

        action["hints"] = brief(ws, for_subagent=bool(call["agent"])) + action.get("hints", [])
    return action


def _meaning(ws: Workspace) -> Meaning | None:
    if not ws.settings["semantic"]["prompt_hook"]:
        return None
    from scars.search.semantic.loading import for_prompt_hook

    return for_prompt_hook(ws)


def _gate(ws: Workspace, host: Host, call: Call, unlogged: list[Event]) -> Gate:
    from scars.remind.gate import Gate

    def is_sibling(pause: Event) -> bool:
        return host.is_sibling(call, pause.get("ref", ""), epoch(pause["ts"]))

    session = open_session(ws, call["session"], call["agent"])
    for event in unlogged:
        session.add(event | {"ts": timestamp(session.now)})
    return Gate(session, ws.settings, is_sibling)


def remind(ws: Workspace, host: Host, call: Call) -> tuple[Reply, list[Event]]:
    """The reply, and how the call answers earlier pauses. The caller logs that, once the call is sure to go ahead."""
    events = _call_events(ws, host, call)
    action = gathered(ws, host, call)
    events += _overruled(action)
    has_news = any(action.get(kind) for kind in ("matches", "hits", "hints"))
    if not has_news and not _may_answer(ws, call):
        log_if_possible(ws, events)
        return {}, []

    admitted = _gate(ws, host, call, events).admit(action, _uniform)
    reactions = admitted.pop("reactions", [])
    if call["phase"] not in ("before", "prompt"):  # a result is no new call
        reactions = []
    if reactions and _may_store_text(ws):
        from scars.remind.shown import with_next_call

        reactions = with_next_call(admitted, reactions)
    reply = _reply(ws, admitted, events)
    warnings = [match for match in action["matches"] if match.get("for_person")]
    if warnings:
        from scars.remind.notices import warning_line

        reply["notice"] = warning_line(warnings)
    return reply, reactions


def _may_answer(ws: Workspace, call: Call) -> bool:
    if call["phase"] == "prompt":  # a send-back that stayed open would silence the next turn's
        return bool(open_session(ws, call["session"], call["agent"]).unanswered())
    is_acting = call["phase"] == "before" and call["actions"][0]["action"] != "read"
    return is_acting and may_have_open_pause(ws, call["session"], call["agent"])


def _may_store_text(ws: Workspace) -> bool:
    return bool(ws.settings["features"]["triggers"]) and not ws.bare and not ws.visiting


def _call_events(ws: Workspace, host: Host, call: Call) -> list[Event]:
    """What the log should know of this call, whatever it is told."""
    events = []
    if os.access(ws.root, os.W_OK) and ws.writer:  # `ws.writer` registers one, which a cache on disk needs
        events += _heartbeat(ws, host.NAME)
    who = present(session=call["session"], agent=call["agent"])
    if call["compacted"]:
        events.append({"type": "session.compacted", **who})
    is_search = call["phase"] == "before" and call["actions"][0].get("tool") in SEARCH_TOOLS
    if is_search and ws.settings["mode"]["active"] == "remember":
        events.append({"type": "session.searched", **who})
    return events


def _heartbeat(ws: Workspace, host: str) -> list[Event]:
    """One event an hour tells a quiet hook from a dead one."""
    hourly = f"called:{host}:{timestamp(ws.now())[:13]}:{ws.known_writer}"
    return [] if open_history(ws).has_logged(hourly) else [{"id": hourly, "type": "host.called", "host": host}]


def _overruled(action: Action) -> list[Event]:
    """That a lesson has stopped pausing is logged once, so that the person is told."""
    lessons = [match["lesson"] for match in action["matches"] if match.get("overruled")]
    return [{"id": f"overruled:{lesson}", "type": "lesson.overruled", "lesson": lesson} for lesson in lessons]


def _reply(ws: Workspace, admitted: Action, events: list[Event]) -> Reply:
    # Most calls have nothing to say, and never load these.
    from scars.remind.checklist import checklist, decision
    from scars.remind.shown import paused_calls, shown

    said = shown(admitted)
    if _may_store_text(ws):
        said += paused_calls(admitted)
    is_logged = any(event.get("pause") for event in log_if_possible(ws, events + said))
    if not is_logged and decision(admitted) != "ask":
        # A pause that the log cannot remember would deny every retry too.
        admitted["matches"] = [match | {"pause": False} for match in admitted["matches"] if not admitted.get("finish")]
    text = checklist(admitted)
    return {"text": text, "decision": decision(admitted)} if text else {}


def log_if_possible(ws: Workspace, events: list[Event]) -> list[Event]:
    """Returns those that were written."""
    if not events:  # as on most calls
        return []
    from scars.log.writer import append_own

    try:
        written = append_own(ws, events)
    except OSError:
        return []
    open_history(ws)  # catch the cache up now: this process has loaded most of the modules for that
    return written


def _uniform() -> float:
    return int.from_bytes(os.urandom(6)) / 2**48  # importing `random` would cost 2 ms
