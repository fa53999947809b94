"""What the hosts' payloads, replies and transcripts have in common."""

from __future__ import annotations

import json

from scars.base.ids import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scars.base.records import Action, Call, Record

OUTPUT_HEAD, OUTPUT_TAIL = 1000, 3000
PATCH_HEADERS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text_of(content: object) -> str:
    """Content is a string or a list of blocks, of which some hold text."""
    if isinstance(content, str):
        return content
    return "\n".join(text for block in records(content) if (text := string(block.get("text"))))


def new_call(phase: Any, event: str, session: object, cwd: object) -> Call:
    return {
        "phase": phase,
        "event": event,
        "session": string(session),
        "agent": "",
        "cwd": string(cwd),
        "transcript": None,
        "compacted": False,
        "actions": [],
    }


def with_actions(call: Call, host: str, actions: list[Action], cwd: object = None) -> Call:
    """A prompt or tool event in which we can find no action is one that we do not understand."""
    common = {"session": call["session"], "host": host, "cwd": string(cwd) or call["cwd"], "agent": call["agent"]}
    call["actions"] = [{key: value for key, value in common.items() if value} | action for action in actions]
    if not actions:
        call["phase"] = "unrecognised"
    return call


def prompt_action(turn: object, text: str, automated: bool = False) -> Action:
    """Hook and transcript name the turn alike, but not the message, and one turn may hold several."""
    action: Action = {"id": f"{turn or 'prompt'}:{fingerprint(text.strip())}", "action": "prompt", "text": text}
    if automated:
        action["automated"] = True
    return action


def tool_action(call_id: object, tool: str, kind: str, text: object, target: object = None) -> Action:
    action = {"id": string(call_id), "action": kind, "tool": tool, "text": string(text)}
    if target and isinstance(target, str):
        action["target"] = target
    return action


def other_action(call_id: object, tool: str, arguments: Record) -> Action:
    words = [value for value in arguments.values() if isinstance(value, str)]
    return tool_action(call_id, tool, "other", " ".join([tool, *words]))


def file_actions(call_id: object, tool: str, added: dict[str, str]) -> list[Action]:
    """One write per file of a patch. The first, by name, keeps the call's id."""
    return [
        tool_action(f"{call_id}:{number}" if number else call_id, tool, "write", added[path], path)
        for number, path in enumerate(sorted(added))
    ]


def patch_actions(call_id: object, patch: str) -> list[Action]:
    added: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in patch.split("\n"):
        if line.startswith(PATCH_HEADERS):
            lines = added.setdefault(line.partition(": ")[2].strip(), [])
        elif line.startswith("+"):
            lines.append(line[1:])
    return file_actions(call_id, "apply_patch", {path: "\n".join(lines) for path, lines in added.items()})


def finish(action: Action, ok: bool | None, output: str) -> Action:
    """`ok` stays absent when the result is not known. Errors are at either end of a long output."""
    if ok is not None:
        action["ok"] = ok
    if len(output) > OUTPUT_HEAD + OUTPUT_TAIL:
        # Cut between lines or words: half a secret would no longer be recognised and redacted.
        head, tail = output[:OUTPUT_HEAD], output[-OUTPUT_TAIL:]
        head = head.rpartition("\n")[0] or head.rpartition(" ")[0]
        tail = tail.partition("\n")[2] or tail.partition(" ")[2]
        output = f"{head}\n[...]\n{tail}"
    action["output"] = output
    return action


def hook_output(event: str, text: str, pause: bool) -> str:
    """Claude Code's reply, which Codex and Kimi Code share. It has no field that could approve a tool."""
    if not text:
        return ""
    fields = {"permissionDecision": "deny", "permissionDecisionReason": text} if pause else {"additionalContext": text}
    return json.dumps({"hookSpecificOutput": {"hookEventName": event, **fields}})


def named_event_call(payload: Record, event: str | None, phases: dict[str, str]) -> Call:
    """The envelope that Claude Code, Codex and Kimi Code share."""
    name = string(payload.get("hook_event_name")) or event or ""
    call = new_call(phases.get(name, "unrecognised"), name, payload.get("session_id"), payload.get("cwd"))
    call["agent"] = string(payload.get("agent_id"))
    call["transcript"] = string(payload.get("transcript_path")) or None
    call["compacted"] = name == "SessionStart" and payload.get("source") in ("compact", "clear")
    return call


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
