"""Antigravity's hook. Only PreInvocation is used: its PreToolUse denies the tool whenever a hook is slow or fails."""

from __future__ import annotations

import json
import os
from itertools import takewhile

from scars.hosts import calls, replies
from scars.hosts.agy import transcript as reader
from scars.hosts.fields import string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "agy"
ADVISES: tuple[str, ...] = ("start", "prompt", "after")
PAUSES = False
NOTIFIES: tuple[str, ...] = ()
ASKS = False
SENDS_BACK = True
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


def _last_turn(call: Call, path: str) -> list[Action]:
    """It also gives the call its folder, where the payload names none."""
    head = reader.head(path) if os.path.isfile(path) else None
    if not head:
        return []
    head["session"] = call["session"]
    head["cwd"] = call["cwd"] = call["cwd"] or head["cwd"]
    return next(filter(None, reader.STORE.endings(path, head)), [])


def parse(payload: Record, event: str | None) -> Call:
    """The payload has no event name, prompt or tool output; the last two come from the transcript."""
    name = event or ("PreInvocation" if "invocationNum" in payload else "")
    folders = payload.get("workspacePaths")
    folder = folders[0] if isinstance(folders, list) and folders else ""
    call = calls.new_call(PHASES.get(name, "unrecognised"), name, payload.get("conversationId"), folder)
    path = call["transcript"] = reader.fullest(string(payload.get("transcriptPath")) or "/")
    if call["phase"] == "stop":
        # It does not say whether a hook has sent the agent back, so only our log prevents a second time.
        return calls.ending_turn(call, NAME, payload.get("executionNum"), "", continued=payload.get("error"))
    if call["phase"] != "prompt":
        return call
    turn = _last_turn(call, path)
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
    if replies.sends_back(call, reply):
        return json.dumps({"decision": "continue", "reason": replies.marked(text)})
    speaks = text and call["phase"] in ADVISES
    return json.dumps({"injectSteps": [{"ephemeralMessage": text}]} if speaks else {})


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    return False
