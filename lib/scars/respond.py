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
    from scars.base.records import Call, Event
    from scars.hosts import Host
    from scars.workspace.workspace import Workspace

# After this long a hook starts no further slow step. Its work is resumable, so the next call goes on from there.
SECONDS = 0.6
RECENT_TURNS = 3  # a turn that the user interrupts, or types into, has no end of its own


def respond(ws: Workspace, host: Host, call: Call) -> tuple[str, bool]:
    """What to tell the agent, and whether that pauses its call."""
    if call["phase"] == "ignored" or _has_no_memory(ws):
        return "", False
    if ws.bare:
        os.makedirs(ws.root, 0o700, exist_ok=True)
    ws.deadline = time.monotonic() + SECONDS
    call["session"] = call["session"] or DEFAULT_SESSION
    if call["phase"] == "unrecognised":
        report(ws, {"type": "hook.unrecognised", "host": host.NAME, "event": call["event"][:80]})
        return "", False
    return healed(ws, lambda: _respond(ws, host, call))


def _has_no_memory(ws: Workspace) -> bool:
    """Outside any workspace, with no personal lessons and no other source, the hook leaves no trace."""
    if not ws.bare or ws.config or os.path.isdir(ws.memory):
        return False
    from scars.workspace.defaults import DEFAULTS

    return bool(ws.settings["backend"] == DEFAULTS["backend"])


def _respond(ws: Workspace, host: Host, call: Call) -> tuple[str, bool]:
    if call["phase"] == "stop" or (starts_session(call) and not host.ENDS_TURNS):
        _notice(ws, host, call)
    if call["phase"] == "stop":
        return "", False
    if call["phase"] == "after" and _may_have_edited_a_lesson(call):
        open_index(ws, "files")
    return remind(ws, host, call)


def _may_have_edited_a_lesson(call: Call) -> bool:
    """An edit in place leaves the folder's time alone, so the next tool call would not see it."""
    places = (f"{a.get('cwd')} {a.get('target') or a['text']}" for a in call["actions"] if a["action"] != "read")
    return any("lessons" in place for place in places)


def _notice(ws: Workspace, host: Host, call: Call) -> None:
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
