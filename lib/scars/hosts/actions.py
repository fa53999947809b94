"""Building actions, so that a hook payload and a transcript of any host give the same fields."""

from __future__ import annotations

import os

from scars.base.ids import fingerprint
from scars.hosts.fields import records, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Unpack

    from scars.base.records import Action, Record
    from scars.hosts.interfaces import Head

OUTPUT_HEAD = 1000
OUTPUT_TAIL = 3000
PATCH_HEADERS: dict[str, Action] = {
    "*** Add File": {"whole": True, "created": True},
    "*** Update File": {"created": False},
    "*** Delete File": {"created": False},
    "*** Move to": {"created": True},
}


def prompt_action(turn: object, message: str, automated: bool = False) -> Action:
    """Its text is what the user typed; a message with none of that is `automated`.

    Hook and transcript name the turn alike, but not the message, and one turn may hold several.
    """
    from scars.hosts.typed import slash_command, typed_words

    words = typed_words(message)
    action: Action = {"id": f"{turn or 'prompt'}:{fingerprint(message.strip())}", "action": "prompt"}
    action["text"] = words or message
    command, arguments = slash_command(words)
    if command:
        action |= {"command": command, "text": arguments or words}
    if automated or (message.strip() and not words):
        action["automated"] = True
    return action


def typed_prompts(turn: object, message: str, **fields: Unpack[Action]) -> list[Action]:
    """The prompt in a stored message, or none if the user typed nothing of it."""
    action = prompt_action(turn, message)
    return [action | fields] if action["text"].strip() and "automated" not in action else []


def typed_answers(call_id: str, question: Record, answers: list[str]) -> list[Action]:
    """The answers to one of the agent's questions. The options to choose from are the agent's words, not the user's."""
    labels = [string(option.get("label")) for option in records(question.get("options"))]
    prompts = []
    for answer in answers:
        rest = answer
        for label in sorted(labels, key=len, reverse=True):
            rest = rest.replace(label, "")
        if rest.strip(", "):
            prompts += typed_prompts(call_id, answer, mid_turn=True, answers=string(question.get("question")))
    return prompts


def agent_words(action_id: object, text: str) -> Action:
    return {"id": string(action_id), "action": "other", "role": "agent", "text": text}


def tool_action(call_id: object, tool: str, kind: str, text: object, target: object = None) -> Action:
    action: Action = {"id": string(call_id), "action": kind, "tool": tool, "text": string(text)}
    if target and isinstance(target, str):
        action["target"] = target
    return action


def shell_action(call_id: object, tool: str, command: object, folder: object = None) -> Action:
    """`folder` is where the command runs, if the call names one. It may be relative to the session's."""
    action = tool_action(call_id, tool, "exec", command)
    if folder and isinstance(folder, str):
        action["cwd"] = folder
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


def patch_writes(call_id: object, tool: str, changes: dict[str, Action]) -> list[Action]:
    """One write per file of a patch, from the fields of each. The first, by name, keeps the call's id."""
    actions = []
    for number, path in enumerate(sorted(changes)):
        action_id = f"{call_id}:{number}" if number else call_id
        actions.append(tool_action(action_id, tool, "write", "", path) | changes[path])
    return actions


def diff_fields(lines: list[str]) -> Action:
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
    return patch_writes(call_id, "apply_patch", changes)


def with_result(action: Action, ok: bool | None, output: str) -> Action:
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


def refused(action: Action) -> Action:
    """The user said no to this call. Like any call that did not run, it is no error."""
    return action | {"denied": True, "refused": True}


def cut_short(action: Action) -> Action:
    return action | {"denied": True, "interrupted": True}


def session_fields(head: Head, time: object = None) -> Action:
    """What an action takes from its stored session, and the time of its row."""
    fields: Action = {}
    for name in ("session", "host", "cwd", "branch", "agent", "ts"):
        if name in head:
            fields[name] = head[name]
    if "automated" in head:
        fields["automated"] = head["automated"]
    if isinstance(time, str):
        fields["ts"] = time
    return fields


def placed(action: Action, shared: Action) -> Action:
    """The action with the fields of its session, whose folder a command's own may be relative to."""
    joined = shared | action
    if "cwd" in action and shared.get("cwd") and not string(action["cwd"]).startswith("/"):
        joined["cwd"] = os.path.normpath(os.path.join(shared["cwd"], string(action["cwd"])))
    return joined
