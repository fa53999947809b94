"""Kimi Code's hook payloads and replies."""

from __future__ import annotations

from scars.hosts import actions, calls, replies, tail
from scars.hosts.claude import tools
from scars.hosts.fields import record, string, text_of, texts_of
from scars.hosts.kimi import home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "kimi"
ADVISES: tuple[str, ...] = ("start", "prompt")  # around a tool, only a block's reason reaches the model
PAUSES = True
NOTIFIES: tuple[str, ...] = ("prompt",)  # the model reads it too
ASKS = False
SENDS_BACK = True
ENDS_TURNS = False  # `kimi -p` sends neither Stop nor SessionEnd
FAILURES = ("Command failed with exit code", "Command killed by timeout")


def typed_text(content: object) -> str:
    """Our own reminders are stored as parts of the user's message."""
    return "\n".join(part for part in texts_of(content) if not part.startswith(("<hook_result", "<system-reminder>")))


def success(action: Action, output: str) -> Action:
    in_background = action["action"] == "exec" and output.startswith("task_id: ")
    return actions.with_result(action, None if in_background else True, output)


def failure(action: Action, message: str) -> Action:
    """A blocked or refused command is reported as an error too, but without an exit code."""
    if message.startswith("The user manually interrupted"):
        return actions.cut_short(action)
    if message.startswith(f'Tool "{action["tool"]}" was not run because the user rejected'):
        return actions.refused(action)
    is_blocked = message.startswith(("<scars>", f'Tool "{action["tool"]}" was '))
    if is_blocked or (action["action"] == "exec" and not any(ending in message for ending in FAILURES)):
        return action | {"denied": True}
    return actions.with_result(action, False, message)


def _tool_actions(payload: Record, event: str) -> list[Action]:
    tool = string(payload.get("tool_name"))
    action = tools.tool_action(payload.get("tool_call_id"), tool, record(payload.get("tool_input")))
    if event == "PostToolUse":
        action = success(action, text_of(payload.get("tool_output")))
    elif event == "PostToolUseFailure":
        action = failure(action, string(record(payload.get("error")).get("message")))
    return [action] if action["text"] or "target" in action else []


def parse(payload: Record, event: str | None) -> Call:
    call = calls.named_event_call(payload, event, calls.PHASES)
    if call["agent"] == "main":
        call["agent"] = ""
    if call["event"] == "SubagentStart":
        call["phase"] = "ignored"
    elif call["phase"] == "prompt":
        action = actions.prompt_action(payload.get("turn_id"), typed_text(payload.get("prompt")), bool(call["agent"]))
        calls.with_actions(call, NAME, [action] if "prompt" in payload else [])
    elif call["event"] == "Stop":
        calls.ending_turn(
            call, NAME, payload.get("turn_id"), payload.get("response_text"), payload.get("stop_hook_active")
        )
    elif call["phase"] in ("before", "after"):
        calls.with_actions(call, NAME, _tool_actions(payload, call["event"]))
    return call


def reply(call: Call, reply: Reply) -> str:
    text = reply.get("text", "")
    if call["phase"] == "prompt":
        # Plain text, since older versions paste JSON into the prompt as it is.
        notice = reply.get("notice") and f"(For the user, not for you to act on) {reply['notice']}"
        return "\n".join(filter(None, [text, notice]))
    if replies.stops_call(call, reply) or replies.sends_back(call, reply):  # to deny a Stop is to go on
        return replies.hook_output(call["event"], text, True)
    return replies.hook_output(call["event"], text, False) if call["phase"] == "start" else ""


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """True while the model's latest step is unfinished and older than the pause."""
    agent = call["agent"] or "main"
    for path in tail.find(home(), f"sessions/*/{call['session']}/agents/{agent}/wire.jsonl"):
        for row in tail.last_rows(path, '"step.'):
            kind = record(row.get("event")).get("type")
            if kind in ("step.begin", "step.end"):
                return bool(kind == "step.begin" and row["time"] / 1000 < paused_at)
    return False
