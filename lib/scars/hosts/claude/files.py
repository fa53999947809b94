"""Claude Code's transcript files, as a hook finds them: one for the session, one for each subagent, all lagging."""

from __future__ import annotations

import os
import time

from scars.hosts import tail
from scars.hosts.fields import record, records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call

LAG_CHECKS = 8
LAG_STEP = 0.025
FRESH_SECONDS = 120


def subagent_files(transcript: str) -> list[str]:
    """The agents of a workflow lie in folders of their own."""
    found = []
    for folder, _, names in os.walk(transcript.removesuffix(".jsonl") + "/subagents"):
        found += [f"{folder}/{name}" for name in names if name.startswith("agent-") and name.endswith(".jsonl")]
    return sorted(found)


def own_file(call: Call) -> str:
    """A subagent's payload names its parent's transcript."""
    transcript = call["transcript"] or ""
    if not call["agent"] or not transcript:
        return transcript
    name = f"/agent-{call['agent']}.jsonl"
    usual = f"{transcript.removesuffix('.jsonl')}/subagents{name}"
    return next((path for path in subagent_files(transcript) if path.endswith(name)), usual)


def message_of(path: str, call_id: str) -> object:
    """The id of the model's message that holds this call."""
    for row in tail.last_rows(path, call_id):
        message = record(row.get("message"))
        call_ids = [block.get("id") for block in records(message.get("content"))]
        if row.get("type") == "assistant" and call_id in call_ids:
            return message.get("id")
    return None


def is_fresh(moment: float) -> bool:
    return abs(time.time() - moment) < FRESH_SECONDS


def await_call(path: str, call_id: str) -> None:
    """Once a call is on disk, so is all that came before it."""
    for _ in range(LAG_CHECKS if os.path.isdir(os.path.dirname(path)) else 0):
        if message_of(path, call_id):
            return
        time.sleep(LAG_STEP)


def await_last_words(path: str) -> None:
    for _ in range(LAG_CHECKS if os.path.isdir(os.path.dirname(path)) else 0):
        rows = (row for row in tail.last_rows(path, '"message"') if row.get("type") in ("user", "assistant"))
        last = next(rows, {})
        kinds = [block.get("type") for block in records(record(last.get("message")).get("content"))]
        if last.get("type") == "assistant" and "tool_use" not in kinds:
            return
        time.sleep(LAG_STEP)
