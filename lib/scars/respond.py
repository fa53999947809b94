"""Everything that one hook call does, by its phase."""

from __future__ import annotations

import os
import time

from scars.base.ids import DEFAULT_SESSION
from scars.index.index import open_index
from scars.remind.remind import remind, starts_session
from scars.workspace.cache import healed
from scars.workspace.workspace import find_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Event, Reply
    from scars.hosts import Host
    from scars.workspace.workspace import Workspace

# After this long a hook starts no further slow step. Its work is resumable, so the next call goes on from there.
SECONDS = 0.6
RECENT_TURNS = 3  # a turn that the user interrupts, or types into, has no end of its own


def respond(ws: Workspace, host: Host, call: Call) -> Reply:
    if call["phase"] == "ignored" or _has_no_memory(ws):
        return {}
    if ws.bare:
        os.makedirs(ws.root, 0o700, exist_ok=True)
    ws.deadline = time.monotonic() + SECONDS
    call["session"] = call["session"] or DEFAULT_SESSION
    if call["phase"] == "unrecognised":
        report(ws, {"type": "hook.unrecognised", "host": host.NAME, "event": call["event"][:80]})
        return {}
    return healed(ws, lambda: _respond(ws, host, call))


def _has_no_memory(ws: Workspace) -> bool:
    """Outside any workspace, with no personal lessons and no other source, the hook leaves no trace."""
    if not ws.bare or ws.config or os.path.isdir(ws.memory):
        return False
    from scars.workspace.defaults import DEFAULTS

    return bool(ws.settings["backend"] == DEFAULTS["backend"])


def _respond(ws: Workspace, host: Host, call: Call) -> Reply:
    if call["phase"] == "stop" or (starts_session(call) and not host.ENDS_TURNS):
        _learn(ws, host, call)
        ws.deadline = max(ws.deadline or 0, time.monotonic() + SECONDS / 2)  # learning must not starve the rules
    if call["phase"] == "stop" and not call["actions"]:  # the session is over
        return {}
    if call["phase"] == "after" and _may_have_edited_a_lesson(call):
        open_index(ws, "files")
    reply = remind(ws, host, call)
    if notice := _notice(ws, host, call):
        reply["notice"] = notice
    return reply


def _notice(ws: Workspace, host: Host, call: Call) -> str:
    """Tool calls are many and must be quick, so the person hears at the start and the end of a turn."""
    if call["phase"] not in ("start", "prompt", "stop"):
        return ""
    from scars.remind import notices

    return notices.changes(ws) if notices.is_seen(host, call) else ""


def _may_have_edited_a_lesson(call: Call) -> bool:
    """An edit in place leaves the folder's time alone, so the next tool call would not see it."""
    places = (f"{a.get('cwd')} {a.get('target') or a['text']}" for a in call["actions"] if a["action"] != "read")
    return any("lessons" in place for place in places)


def _learn(ws: Workspace, host: Host, call: Call) -> None:
    open_index(ws, "files")
    if ws.bare or find_root(call["cwd"] or ".") != ws.root:  # only sessions that started here teach this workspace
        return
    from scars.hosts import transcripts
    from scars.learn.learn import learn

    if call["phase"] == "stop":
        learn(ws, transcripts.recent_actions(host.NAME, call, RECENT_TURNS), RECENT_TURNS)
    else:
        learn(ws, transcripts.previous_actions(host.NAME, call, ws.root), transcripts.PREVIOUS_TURNS)


def report(ws: Workspace, problem: Event) -> None:
    """Leave a trace for `doctor`, once an hour for the same problem."""
    from scars.base.clock import timestamp
    from scars.base.ids import derive_id
    from scars.log.append import append

    if not ws.bare or ws.config or os.path.isdir(ws.memory):
        append(ws, [{"id": derive_id(ws.writer, timestamp(time.time())[:13], problem), **problem}])
