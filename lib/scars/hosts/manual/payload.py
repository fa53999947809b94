"""Plain text in and out, for any other agent or script."""

from __future__ import annotations

import os

from scars.base import cast
from scars.base.actions import KINDS
from scars.hosts import calls
from scars.hosts.claude import payload as claude
from scars.hosts.fields import string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "manual"
ADVISES: tuple[str, ...] = ("start", "prompt", "before", "after")
PAUSES = False
NOTIFIES: tuple[str, ...] = ()
ASKS = False
SENDS_BACK = False
ENDS_TURNS = True


def parse(payload: Record, event: str | None) -> Call:
    """Takes an action as JSON, a Claude Code payload, or a kind of action followed by its text or file."""
    if "hook_event_name" in payload or (event in calls.PHASES and "text" not in payload):
        return claude.parse(payload, event)
    # A caller that names no session has no memory of what it was told, so it is told each time.
    session = payload.get("session") or payload.get("session_id") or os.environ.get("SCARS_SESSION")
    call = calls.new_call("start", event or "", session or one_off_session(NAME), payload.get("cwd") or os.getcwd())
    if event in ("start", "SessionStart"):
        return call
    action = _action(payload, event)
    kind = action["action"]
    call["phase"] = "after" if "ok" in action else "before"
    if kind == "prompt":
        call["phase"] = "prompt"
    is_action = kind in KINDS and (action["text"] or "target" in action)
    return calls.with_actions(call, NAME, [cast("Action", action)] if is_action else [])


def _action(payload: Record, event: str | None) -> Record:
    """`event` is the first argument: a kind of action, or else the first word of its text."""
    words = [event] if event and event not in (*KINDS, "UserPromptSubmit") else []
    given = " ".join([*words, *payload.get("argv", [])])
    kind = string(payload.get("action")) or (event if event in KINDS else "prompt")
    text = string(payload.get("text") or payload.get("prompt")).strip()
    action = {key: value for key, value in payload.items() if key != "argv"} | {"action": kind, "text": text}
    if kind in ("write", "read") and not given and "action" not in payload:
        given, action["text"] = text, ""
    if given:
        action["target" if kind in ("write", "read") else "text"] = given
    action.setdefault("id", one_off_session("action"))
    return action


def one_off_session(prefix: str) -> str:
    return f"{prefix}-{os.urandom(6).hex()}"


def reply(call: Call, reply: Reply) -> str:
    return reply.get("text", "")


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    return False
