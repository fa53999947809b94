"""Antigravity's hook. Only PreInvocation is used: its PreToolUse denies the tool whenever a hook is slow or fails."""

from __future__ import annotations

import json
from itertools import takewhile

from scars.hosts import calls
from scars.hosts.agy import transcript as reader
from scars.hosts.calls import string
from scars.hosts.readers import jsonl, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "agy"
ADVISES: tuple[str, ...] = ("start", "prompt", "after")
PAUSES = False
NOTIFIES: tuple[str, ...] = ()
ASKS = False
SENDS_BACK = False
ENDS_TURNS = False

PHASES = {
    "SessionStart": "start",
    "PreInvocation": "prompt",
    "Stop": "stop",
    **dict.fromkeys(("PreToolUse", "PostToolUse", "PostInvocation"), "ignored"),
}


def _last_batch(turn: list[Action]) -> list[Action]:
    """The tool calls of the model's latest answer, whose ids are `step-N.0`, `step-N.1` and so on."""
    step = turn[-1]["id"].partition(".")[0] + "."
    return list(takewhile(lambda action: action["id"].startswith(step), reversed(turn)))[::-1]


def parse(payload: Record, event: str | None) -> Call:
    """The payload has no event name, prompt or tool output; the last two come from the transcript."""
    name = event or ("PreInvocation" if "invocationNum" in payload else "")
    folders = payload.get("workspacePaths")
    folder = folders[0] if isinstance(folders, list) and folders else ""
    call = calls.new_call(PHASES.get(name, "unrecognised"), name, payload.get("conversationId"), folder)
    path = call["transcript"] = reader.fullest(string(payload.get("transcriptPath")) or "/")
    if call["phase"] != "prompt":
        return call
    try:
        head = {"session": call["session"], "host": NAME, "cwd": call["cwd"] or reader.head(path).get("cwd", "")}
        turn = jsonl.recent(load(NAME), path, head, 1)
    except OSError:
        head, turn = {"cwd": call["cwd"]}, []
    call["cwd"] = head["cwd"]
    if turn and turn[-1]["action"] == "prompt":
        call["actions"] = turn[-1:]
        call["first"] = turn[-1]["id"].startswith("step-0:")
    else:
        call["actions"] = _last_batch(turn) if turn else []
        call["phase"] = "after" if call["actions"] else "ignored"
    return call


def reply(call: Call, reply: Reply) -> str:
    text = reply.get("text", "")
    if call["event"] in ("PreToolUse", ""):
        return ""  # even `{}` would deny the tool
    speaks = text and call["phase"] in ADVISES
    return json.dumps({"injectSteps": [{"ephemeralMessage": text}]} if speaks else {})


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    return False
