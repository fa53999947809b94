"""Building a Call from a host's hook payload."""

from __future__ import annotations

from scars.base.ids import fingerprint
from scars.hosts.actions import agent_words, placed
from scars.hosts.fields import path, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scars.base.records import Action, Call, Record

PHASES = {
    "SessionStart": "start",
    "SubagentStart": "start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before",
    "PostToolUse": "after",
    "PostToolUseFailure": "after",
    "Stop": "stop",
    "SessionEnd": "stop",
    **dict.fromkeys(("Interrupt", "Notification", "PermissionRequest", "PostCompact", "PostToolBatch"), "ignored"),
    **dict.fromkeys(("PreCompact", "StopFailure", "SubagentStop", "TurnStarted"), "ignored"),
}


def new_call(phase: Any, event: str, session: object, cwd: object) -> Call:
    return {
        "phase": phase,
        "event": event,
        "session": string(session),
        "agent": "",
        "cwd": path(cwd),
        "transcript": None,
        "compacted": False,
        "actions": [],
    }


def named_event_call(payload: Record, event: str | None, phases: dict[str, str]) -> Call:
    """The envelope that Claude Code, Codex and Kimi Code share."""
    name = string(payload.get("hook_event_name")) or event or ""
    call = new_call(phases.get(name, "unrecognised"), name, payload.get("session_id"), payload.get("cwd"))
    call["agent"] = string(payload.get("agent_id"))
    call["transcript"] = path(payload.get("transcript_path")) or None
    call["compacted"] = name == "SessionStart" and payload.get("source") in ("compact", "clear")
    return call


def made_up_id(payload: Record) -> str:
    """For a host that gives a call no id."""
    return f"call-{fingerprint(payload.get('timestamp'), payload.get('tool_input'))}"


def with_actions(call: Call, host: str, actions: list[Action], cwd: object = None) -> Call:
    """A prompt or tool event in which we can find no action is one that we do not understand."""
    given = {"session": call["session"], "cwd": path(cwd) or call["cwd"], "agent": call["agent"]}
    common: Action = {"host": host}
    for name in ("session", "cwd", "agent"):
        if given[name]:
            common[name] = given[name]
    call["actions"] = [placed(action, common) for action in actions]
    if not actions:
        call["phase"] = "unrecognised"
    return call


def ending_turn(call: Call, host: str, turn: object, last_words: object, continued: object = False) -> Call:
    """The end of a turn carries the agent's last words. `continued`: a hook has already sent the agent back."""
    words = string(last_words)
    call["continued"] = bool(continued)
    action = agent_words(f"{turn or 'turn'}:finish:{fingerprint(words)}", words) | {"finish": True}
    return with_actions(call, host, [action])
