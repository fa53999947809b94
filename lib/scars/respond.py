"""Everything that one hook call does, by its phase."""

from __future__ import annotations

import os
import time

from scars.base.ids import DEFAULT_SESSION
from scars.index.index import open_index
from scars.log.history import open_history
from scars.remind.remind import log_if_possible, remind, starts_session
from scars.upkeep import held_changes, keep_up, outer_workspaces
from scars.workspace.cache import close_caches, healed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Event, Reply
    from scars.hosts import Host
    from scars.workspace.workspace import Workspace

# After this long a hook starts no further slow step. Its work is resumable, so the next call goes on from there.
SECONDS = 0.6
RECENT_TURNS = 3  # a turn that the user interrupts, or types into, has no end of its own
STRICTNESS = ("advise", "send_back", "ask", "pause")
# Fixed words, since the details may name a stranger's files.
PASS_IT_ON = "Tell the user: scars cannot apply some lessons here, and `scars doctor` says why."


def respond(ws: Workspace, host: Host, call: Call) -> Reply:
    if call["phase"] == "ignored":
        return {}
    ws.deadline = time.monotonic() + SECONDS
    call["session"] = call["session"] or DEFAULT_SESSION
    keep_up(ws, call, starts_session(call))
    if _has_no_memory(ws):
        return _about_unapplied(ws, host, call)
    if ws.bare:
        os.makedirs(ws.root, 0o700, exist_ok=True)
    if call["phase"] == "unrecognised":
        report(ws, {"type": "hook.unrecognised", "host": host.NAME, "event": call["event"][:80]})
        return {}
    responses = {ws: healed(ws, lambda: _respond(ws, host, call))}
    for outer in outer_workspaces(ws):
        responses[outer] = _outer_response(outer, host, call)
    replies = [reply for reply, _ in responses.values()]
    reply = _joined([*replies, healed(ws, lambda: _about_unapplied(ws, host, call))])
    # A retry that one workspace pauses must not use up its pass in another, or they would pause it by turns for ever.
    if reply.get("decision") != "pause":
        for workspace, (_, reactions) in responses.items():
            log_if_possible(workspace, reactions)
    return reply


def _outer_response(outer: Workspace, host: Host, call: Call) -> tuple[Reply, list[Event]]:
    outer.deadline = time.monotonic() + SECONDS
    try:
        return healed(outer, lambda: _respond(outer, host, call))
    finally:
        close_caches(outer)


def _joined(replies: list[Reply]) -> Reply:
    """The strictest decision stands."""
    replies = [reply for reply in replies if reply]
    if len(replies) < 2:
        return replies[0] if replies else {}
    decision = max((reply.get("decision", "advise") for reply in replies), key=STRICTNESS.index)
    texts = dict.fromkeys(reply["text"] for reply in replies if reply.get("text"))
    notices = [reply["notice"] for reply in replies if reply.get("notice")]
    return {"text": "\n\n".join(texts), "decision": decision, "notice": " ".join(notices)}


def _about_unapplied(ws: Workspace, host: Host, call: Call) -> Reply:
    """Tells the person of lessons that are off. Where the host shows no notices, the agent is asked to pass it on."""
    if call["phase"] not in ("start", "prompt", "stop"):
        return {}
    from scars.remind import notices
    from scars.workspace.unapplied import unapplied

    starts = starts_session(call)
    has_memory = not _has_no_memory(ws)
    faults = unapplied(ws, call["cwd"] or ".", thorough=starts) + held_changes(ws)
    if starts and has_memory:
        from scars.apply.absent import absent_lessons

        faults += absent_lessons(ws) + notices.unreadable_lessons(ws)
    if faults and starts and call["phase"] not in host.NOTIFIES:
        return {"text": PASS_IT_ON}
    lines = [f"scars: {fault.message}: {fault.remedy}." for fault in faults]
    if starts and has_memory:
        from scars.remind.muting import off_notices

        lines += off_notices(ws)
    if has_memory:
        lines += notices.malformed_rule_notices(ws)
    notice = notices.say_once(ws, host, call, lines)
    return {"notice": notice} if notice else {}


def about_failure(host: Host, call: Call, message: str) -> Reply:
    """Tells of a failing hook at a session's start only: the log, which remembers notices, may be what is broken."""
    if not starts_session(call) or call["compacted"] or call["agent"]:
        return {}
    from scars.base.plain_text import plain

    if call["phase"] not in host.NOTIFIES:
        return {"text": PASS_IT_ON}
    return {"notice": f"scars: lessons are off, since its hook fails: {plain(message, 400)}. See `scars doctor`."}


def _has_no_memory(ws: Workspace) -> bool:
    """Outside any workspace, with no personal lessons and no other source, the hook leaves no trace."""
    if not ws.bare or ws.config or os.path.isdir(ws.memory):
        return False
    from scars.workspace.defaults import DEFAULTS

    return bool(ws.settings["backend"] == DEFAULTS["backend"])


def _respond(ws: Workspace, host: Host, call: Call) -> tuple[Reply, list[Event]]:
    if call["phase"] == "stop" or (starts_session(call) and not host.ENDS_TURNS):
        _learn(ws, host, call)
        ws.deadline = max(ws.deadline or 0, time.monotonic() + SECONDS / 2)  # learning must not starve the rules
    elif call["phase"] in ("start", "prompt") and not (ws.bare or ws.visiting):
        _follow_edits(ws, call)
    if call["phase"] == "stop" and not call["actions"]:  # the session is over
        return {}, []
    if call["phase"] == "after" and _may_have_edited_a_lesson(call):
        open_index(ws, "files")
    reply, reactions = remind(ws, host, call)
    # Healed by itself: the reminders are logged by now, so a retry of the whole call would find them shown.
    if notice := healed(ws, lambda: _notice(ws, host, call)):
        reply = _joined([reply, {"notice": notice}])
    return reply, reactions


def _notice(ws: Workspace, host: Host, call: Call) -> str:
    """Tool calls are many and must be quick, so the person hears at the start and the end of a turn."""
    if call["phase"] not in ("start", "prompt", "stop") or call.get("headless"):
        return ""
    from scars.remind import notices

    return notices.changes(ws) if notices.is_seen(host, call) and not ws.visiting else ""


def _may_have_edited_a_lesson(call: Call) -> bool:
    """An edit in place leaves the folder's time alone, so the next tool call would not see it."""
    places = (f"{a.get('cwd')} {a.get('target') or a['text']}" for a in call["actions"] if a["action"] != "read")
    return any("lessons" in place for place in places)


def _learn(ws: Workspace, host: Host, call: Call) -> None:
    open_index(ws, "files")
    if ws.bare or ws.visiting:
        return
    from scars.workspace.folders import teaches

    if not teaches(ws.root)(call["cwd"] or "."):  # --root can name a workspace from anywhere
        return
    from scars.hosts import transcripts
    from scars.learn.instructions.following import follow
    from scars.learn.learn import learn

    if call["phase"] == "stop":
        turns = RECENT_TURNS
        actions = transcripts.recent_actions(host.NAME, call, turns)
    else:
        actions = transcripts.previous_actions(host.NAME, call, ws.root)
        turns = transcripts.PREVIOUS_TURNS
    learn(ws, actions, turns)
    follow(ws, actions, call["session"])
    _drop_what_no_longer_holds(ws, call["session"])


def _follow_edits(ws: Workspace, call: Call) -> None:
    """What the person has changed between turns."""
    if open_history(ws).events(type="instructions.read", last=1):
        from scars.learn.instructions.following import follow

        follow(ws, [], call["session"])
    if starts_session(call):
        _drop_what_no_longer_holds(ws, call["session"])


def _drop_what_no_longer_holds(ws: Workspace, session: str) -> None:
    """No transcript tells that a person has deleted a memory, or installed a program."""
    from scars.learn.installed import newly_installed
    from scars.learn.memory_files import follow_memories

    follow_memories(ws, session)
    if installed := newly_installed(ws, session):
        from scars.learn.learn import take_in

        take_in(ws, installed)


def report(ws: Workspace, problem: Event) -> None:
    """Leave a trace for `doctor`, once an hour for the same problem."""
    from scars.base.clock import timestamp
    from scars.base.ids import derive_id
    from scars.log.append import append

    if not ws.bare or ws.config or os.path.isdir(ws.memory):
        append(ws, [{"id": derive_id(ws.writer, timestamp(time.time())[:13], problem), **problem}])
