"""Codex's transcripts. Most things are written twice; the completed items are the better copy."""

from __future__ import annotations

import os
import re

from scars.hosts.actions import agent_words, cut_short, placed, session_fields, typed_prompts
from scars.hosts.codex import home, items
from scars.hosts.codex.bare_calls import BareCalls
from scars.hosts.codex.payload import NAME, is_scheduled, request_in
from scars.hosts.fields import parsed, record, string, text_of
from scars.hosts.jsonl import JsonlStore, open_rows
from scars.hosts.tail import WINDOW, find
from scars.hosts.turns import INTERRUPTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Call, Record
    from scars.hosts.interfaces import Head

is_bookkeeping = re.compile(
    rb'\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:(?!event_msg|response_item)|\w+","payload":\{"type":"'
    rb"(?!item_completed|function_call|custom_tool_call|user_message|agent_message|turn_aborted|task_))"
).match


def paths(session: str) -> list[str]:
    name = f"rollout-*{session.strip('*')}.jsonl*"
    return find(home(), f"sessions/*/*/*/{name}", f"archived_sessions/{name}")


def head(path: str) -> Head | None:
    with open_rows(path) as file:
        row = parsed(file.readline(WINDOW))
    meta = record(row.get("payload"))
    if row.get("type") != "session_meta":  # maybe a piece cut from a transcript
        return {"session": os.path.basename(path), "host": NAME} if meta and "timestamp" in row else None
    session = string(meta.get("session_id") or meta.get("id"))
    found: Head = {"session": session, "host": NAME, "cwd": string(meta.get("cwd"))}
    if branch := string(record(meta.get("git")).get("branch")):
        found["branch"] = branch
    if meta.get("thread_source") == "subagent" or "subagent" in record(meta.get("source")):
        found["agent"] = string(meta.get("id"))
        found["inherited"] = meta.get("subagent_history_start_ordinal") or 0
    if is_scheduled(meta):
        found["automated"] = True
    return found


class _Session:
    def __init__(self, is_subagent: bool) -> None:
        self.is_subagent = is_subagent
        self.bare = BareCalls()
        self.turn_has_prompt = False
        self.is_in_turn = False

    def response(self, payload: Record) -> list[Action]:
        kind = payload.get("type")
        if kind in ("function_call", "custom_tool_call"):
            self.bare.sent(payload)
        elif kind in ("function_call_output", "custom_tool_call_output"):
            return self.bare.answered(payload)
        return []

    def event(self, payload: Record, ts: object) -> list[Action]:
        """Old files have a message in the event itself, new ones in its item."""
        kind = payload.get("type")
        item = record(payload.get("item"))
        if kind in ("task_started", "task_complete", "turn_aborted"):
            self.is_in_turn, self.turn_has_prompt = kind == "task_started", False
        if kind == "turn_aborted" and payload.get("reason") == "interrupted":
            return [*map(cut_short, self.bare.abandoned()), INTERRUPTION]
        if kind == "user_message" or item.get("type") == "UserMessage":
            return self.prompts(payload.get("turn_id") or ts, text_of(item.get("content") or payload.get("message")))
        if kind == "agent_message" or item.get("type") == "AgentMessage":
            words = agent_words(item.get("id") or ts, text_of(item.get("content") or payload.get("message")))
            phase = item.get("phase") or payload.get("phase")
            if phase:
                words["finish"] = phase == "final_answer"
            return [words]
        found = items.tool_actions(item)
        self.bare.completed(found)
        return found

    def prompts(self, turn: object, message: str) -> list[Action]:
        is_steering = self.is_in_turn and self.turn_has_prompt
        self.turn_has_prompt = True
        if self.is_subagent:
            return []
        if is_steering:
            return typed_prompts(turn, request_in(message), mid_turn=True)
        self.bare.open.clear()
        return typed_prompts(turn, request_in(message))


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    inherited = head.get("inherited", 0)  # a subagent's file begins with a copy of its parent's
    session = _Session("agent" in head)
    for row in rows:
        if inherited and row.get("ordinal", inherited) < inherited:
            continue
        payload = record(row.get("payload"))
        ts = row.get("timestamp")
        found = session.response(payload) if row.get("type") == "response_item" else session.event(payload, ts)
        for action in found:
            yield action if action is INTERRUPTION else placed(action, session_fields(head, ts))


class _Store(JsonlStore):
    def paths_of(self, call: Call) -> list[str]:
        """A subagent's file is named after the subagent."""
        own = [call["transcript"]] if call["transcript"] and call["agent"] else []
        return list(dict.fromkeys([*own, *super().paths_of(call)]))


STORE = _Store(paths, head, actions, is_bookkeeping)
