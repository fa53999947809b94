"""Kimi Code's hook payloads and replies."""

from __future__ import annotations

from scars.hosts import calls, readers, tail
from scars.hosts.calls import record, records, string, text_of
from scars.hosts.claude import payload as claude
from scars.hosts.homes import home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record, Reply

NAME = "kimi"
ADVISES: tuple[str, ...] = ("start", "prompt")  # around a tool, only a block's reason reaches the model
PAUSES = True
NOTIFIES: tuple[str, ...] = ()
ASKS = False
SENDS_BACK = False
ENDS_TURNS = False  # `kimi -p` sends neither Stop nor SessionEnd
FAILURES = ("Command failed with exit code", "Command killed by timeout")


def typed_text(content: object) -> str:
    """Our own reminders are stored as parts of the user's message."""
    parts = [content] if isinstance(content, str) else [string(part.get("text")) for part in records(content)]
    return "\n".join(part for part in parts if part and not part.startswith(("<hook_result", "<system-reminder>")))


def success(action: Action, output: str) -> Action:
    in_background = action["action"] == "exec" and output.startswith("task_id: ")
    return calls.finish(action, None if in_background else True, output)


def failure(action: Action, message: str) -> Action:
    """A blocked or refused command is reported as an error too, but without an exit code."""
    if action["action"] == "exec" and not any(ending in message for ending in FAILURES):
        return action | {"denied": True}
    return calls.finish(action, False, message)


def _tool_actions(payload: Record, event: str) -> list[Action]:
    tool = string(payload.get("tool_name"))
    action = claude.tool_action(payload.get("tool_call_id"), tool, record(payload.get("tool_input")))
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
        action = calls.prompt_action(payload.get("turn_id"), typed_text(payload.get("prompt")), bool(call["agent"]))
        calls.with_actions(call, NAME, [action] if "prompt" in payload else [])
    elif call["phase"] in ("before", "after"):
        calls.with_actions(call, NAME, _tool_actions(payload, call["event"]))
    return call


def reply(call: Call, reply: Reply) -> str:
    text, pause = reply.get("text", ""), calls.stops_call(call, reply)
    if call["phase"] == "prompt":
        return text  # older versions paste JSON into the prompt as it is
    speaks = call["phase"] == "start" or (call["phase"] == "before" and pause)
    return calls.hook_output(call["event"], text, call["phase"] == "before") if speaks else ""


def is_sibling(call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
    """True while the model's latest step is unfinished and older than the pause."""
    agent = call["agent"] or "main"
    for path in readers.find(home(NAME), f"sessions/*/{call['session']}/agents/{agent}/wire.jsonl"):
        for row in tail.last_rows(path, '"step.'):
            if (kind := record(row.get("event")).get("type")) in ("step.begin", "step.end"):
                return bool(kind == "step.begin" and row["time"] / 1000 < paused_at)
    return False
