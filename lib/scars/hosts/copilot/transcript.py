"""Copilot CLI's transcripts: an `events.jsonl` in each session's folder."""

from __future__ import annotations

import re

from scars.hosts import turns
from scars.hosts.actions import agent_words, refused, session_fields, typed_answers, typed_prompts, with_result
from scars.hosts.copilot import home
from scars.hosts.copilot.payload import NAME, settled_transcript, succeeded, tool_actions
from scars.hosts.fields import record, string
from scars.hosts.jsonl import JsonlStore
from scars.hosts.tail import find, first_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Call, Record
    from scars.hosts.interfaces import Head


is_bookkeeping = re.compile(rb'\{"type":"(?!user\.message"|assistant\.message"|tool\.execution_|abort")').match
FEEDBACK = "User feedback:"
TYPED_ANSWER = "User responded:"


def paths(session: str) -> list[str]:
    return find(home(), f"session-state/{session}/events.jsonl")


def head(path: str) -> Head | None:
    row = first_row(path)
    data = record(row.get("data"))
    if row.get("type") != "session.start":
        return None
    context = record(data.get("context"))
    found: Head = {"session": string(data.get("sessionId")), "host": NAME, "cwd": string(context.get("cwd"))}
    if string(context.get("branch")):
        found["branch"] = context["branch"]
    return found


def _finished(call: Action, data: Record) -> Action:
    error = record(data.get("error"))
    if data.get("success"):
        return succeeded(call, string(record(data.get("result")).get("content")))
    if error.get("code") == "rejected":
        return refused(call)
    if error.get("code") == "denied":
        return call | {"denied": True}
    return with_result(call, False, string(error.get("message")))


def _words_with(call: Action, data: Record) -> list[Action]:
    """What the user typed with a refusal, or as an answer."""
    if "refused" in call:
        feedback = string(record(data.get("error")).get("message")).partition(FEEDBACK)[2]
        return typed_prompts(call["id"], feedback, mid_turn=True)
    if call["tool"] == "ask_user" and call.get("output", "").startswith(TYPED_ANSWER):
        return typed_answers(call["id"], call["input"], [call["output"].removeprefix(TYPED_ANSWER)])
    return []


def _prompts(row: Record, data: Record) -> list[Action]:
    """A message that a skill or a schedule sent names its `source`."""
    if data.get("source") not in (None, "user") or row.get("agentId"):
        return []
    steering: Action = {"mid_turn": True} if data.get("delivery") == "steering" else {}
    return typed_prompts(row.get("id"), string(data.get("content")), **steering)


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    waiting: dict[str, Action] = {}
    for row in rows:
        kind = row.get("type")
        data = record(row.get("data"))
        call_id = string(data.get("toolCallId"))
        fields = session_fields(head, row.get("timestamp"))
        agent = row.get("agentId") or data.get("parentToolCallId")
        if agent:
            fields["agent"] = agent
        if kind == "user.message":
            yield from (fields | prompt for prompt in _prompts(row, data))
        elif kind == "assistant.message" and string(data.get("content")):
            yield fields | agent_words(row.get("id"), data["content"])
        elif kind == "tool.execution_start":
            for call in tool_actions(call_id, string(data.get("toolName")), data.get("arguments")):
                waiting[call["id"]] = fields | call
        elif kind == "tool.execution_complete":
            for sent in turns.answered(waiting, call_id):
                call = _finished(sent, data)
                yield call
                yield from (fields | prompt for prompt in _words_with(call, data) if sent["id"] == call_id)
        elif kind == "abort":
            yield from turns.interruption(waiting)
    yield from turns.unanswered(waiting)


class _Store(JsonlStore):
    def paths_of(self, call: Call) -> list[str]:
        return [settled_transcript(call["session"])]


STORE = _Store(paths, head, actions, is_bookkeeping)
