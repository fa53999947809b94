"""What the hosts' payloads, replies and transcripts have in common."""

from __future__ import annotations

import json

from scars.base.ids import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scars.base.records import Action, Call, Record, Reply

OUTPUT_HEAD, OUTPUT_TAIL = 1000, 3000
PATCH_HEADERS = {
    "*** Add File": {"whole": True, "created": True},
    "*** Update File": {"created": False},
    "*** Delete File": {"created": False},
    "*** Move to": {"created": True},
}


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
    return tool_action(call_id, tool, "other", " ".join([tool, *words])) | {"input": arguments}


def whole_write(call_id: object, tool: str, content: object, target: object) -> Action:
    return tool_action(call_id, tool, "write", content, target) | {"whole": True}


def edit_action(call_id: object, tool: str, edits: list[tuple[object, object]], target: object) -> Action:
    """`edits` are pairs of the replaced text and the new one."""
    action = tool_action(call_id, tool, "write", "\n".join(string(new) for _, new in edits), target)
    action["old"] = "\n".join(string(old) for old, _ in edits)
    if action["old"]:  # with nothing to replace, some hosts create the file
        action["created"] = False
    return action


def file_actions(call_id: object, tool: str, changes: dict[str, Record]) -> list[Action]:
    """One write per file of a patch, from the fields of each. The first, by name, keeps the call's id."""
    actions = []
    for number, path in enumerate(sorted(changes)):
        action_id = f"{call_id}:{number}" if number else call_id
        actions.append(tool_action(action_id, tool, "write", "", path) | changes[path])
    return actions


def diff_fields(lines: list[str]) -> Record:
    added = [line[1:] for line in lines if line.startswith("+")]
    removed = [line[1:] for line in lines if line.startswith("-")]
    return {"text": "\n".join(added), "old": "\n".join(removed)}


def patch_actions(call_id: object, patch: str) -> list[Action]:
    """The writes of a patch in Codex's format, which other hosts have taken over."""
    bodies: dict[str, list[str]] = {}
    headers: dict[str, str] = {}
    lines: list[str] = []
    for line in patch.split("\n"):
        header, _, path = line.partition(": ")
        if header in PATCH_HEADERS:
            headers[path.strip()] = header
            lines = bodies.setdefault(path.strip(), [])
        else:
            lines.append(line)
    changes = {path: diff_fields(bodies[path]) | PATCH_HEADERS[header] for path, header in headers.items()}
    return file_actions(call_id, "apply_patch", changes)


def agent_words(action_id: object, text: str) -> Action:
    return {"id": action_id, "action": "other", "role": "agent", "text": text}


def ending_turn(call: Call, host: str, turn: object, last_words: object, continued: object = False) -> Call:
    """The end of a turn carries the agent's last words. `continued`: a hook has already sent the agent back."""
    words = string(last_words)
    call["continued"] = bool(continued)
    action = agent_words(f"{turn or 'turn'}:finish:{fingerprint(words)}", words) | {"finish": True}
    return with_actions(call, host, [action])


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


def hook_fields(event: str, text: str, pause: bool) -> Record:
    """A reply in the form that most hosts share. It has no field that could approve a tool."""
    fields = {"permissionDecision": "deny", "permissionDecisionReason": text} if pause else {"additionalContext": text}
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def hook_output(event: str, text: str, pause: bool) -> str:
    return json.dumps(hook_fields(event, text, pause)) if text else ""


def stops_call(call: Call, reply: Reply) -> bool:
    return call["phase"] == "before" and reply.get("decision") in ("pause", "ask") and bool(reply.get("text"))


def sends_back(call: Call, reply: Reply) -> bool:
    """Never twice in a turn: no host reliably ends such a loop."""
    ends_turn = call["phase"] == "stop" and bool(call["actions"]) and not call.get("continued")
    return ends_turn and reply.get("decision") == "send_back" and bool(reply.get("text"))


def as_json(fields: Record) -> str:
    """Nothing to say is said with no output at all."""
    return json.dumps(fields) if fields else ""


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
