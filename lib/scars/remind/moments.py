"""Scanning a hook call: each lesson is told at the earliest moment at which the host lets the model read it."""

from __future__ import annotations

from itertools import islice

from scars.log.history import open_history
from scars.remind.scan import scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Action, Call, Match
    from scars.hosts import Host
    from scars.index.index import Depth
    from scars.remind.rule_matches import Earlier
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

RECENT_ACTIONS = 200


def call_matches(ws: Workspace, host: Host, call: Call, meaning: Meaning | None) -> list[Match]:
    """A patch is many actions and one reply: each lesson comes once, with the file that it is about."""
    actions = [action for action in call["actions"] if _is_worth_scanning(host, call, action)]
    if not actions:
        return []

    def earlier() -> Iterable[Action]:
        from scars.hosts.transcripts import earlier_actions

        return earlier_actions(host.NAME, call)

    depth: Depth = "small" if call["phase"] == "prompt" else "folders"
    scan = scanner(ws, depth, meaning=meaning, earlier=earlier)
    best: dict[str, Match] = {}
    for action in actions:
        for found in scan(action)["matches"]:
            match = _as_the_host_can(host, call, found, action)
            name = match["lesson"] + match.get("part", "")
            has_pause = best.get(name, {}).get("pause")
            if _is_the_moment(host, call, match) and not has_pause:
                best[name] = match
        if ws.out_of_time():
            break
    return [match for match in best.values() if not _is_a_tried_trap(ws, call, match, earlier)]


def _is_a_tried_trap(ws: Workspace, call: Call, match: Match, earlier: Earlier) -> bool:
    """A call that it paused has run all the same, so the agent has seen whether the trap is still there."""
    if match.get("origin") != "trap" or not match["pause"]:
        return False
    shown = open_history(ws).events(type="lesson.shown", lesson=match["lesson"], session=call["session"])
    paused = {event.get("ref") for event in shown if event.get("pause")}
    return bool(paused) and any(past["id"] in paused and "ok" in past for past in islice(earlier(), RECENT_ACTIONS))


def _is_worth_scanning(host: Host, call: Call, action: Action) -> bool:
    if call["phase"] == "prompt":
        return not action.get("automated")
    if call["phase"] == "stop":
        return host.SENDS_BACK and not call.get("continued")
    if call["phase"] == "after":
        # A host that advises before a call needs only the fix for a failure afterwards.
        return "after" in host.ADVISES and (action.get("ok") is False or "before" not in host.ADVISES)
    return True


def _as_the_host_can(host: Host, call: Call, match: Match, action: Action) -> Match:
    from scars.remind.pauses import key_of

    can_pause = call["phase"] == "stop" or (call["phase"] == "before" and host.PAUSES)
    fitted = match | {"key": key_of(match, action), "pause": match["pause"] and can_pause}
    if match.get("then") == "ask" and not (host.ASKS and call["phase"] == "before"):
        fitted["then"] = "pause"
    return fitted


def _is_the_moment(host: Host, call: Call, match: Match) -> bool:
    if match["pause"] or match.get("for_person"):
        return True
    if call["phase"] == "after" and "before" in host.ADVISES:
        return bool(match.get("fix"))
    return call["phase"] in host.ADVISES
