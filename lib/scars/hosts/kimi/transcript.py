"""Kimi Code's transcripts: a `wire.jsonl` per agent in each session's folder."""

from __future__ import annotations

import os
import re

from scars.base.clock import timestamp
from scars.hosts import turns
from scars.hosts.actions import agent_words, session_fields, typed_answers, typed_prompts
from scars.hosts.claude.tools import tool_action
from scars.hosts.fields import parsed, record, records, string, text_of
from scars.hosts.jsonl import JsonlStore
from scars.hosts.kimi import home
from scars.hosts.kimi.payload import NAME, failure, success, typed_text
from scars.hosts.tail import find, first_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record
    from scars.hosts.interfaces import Head

is_bookkeeping = re.compile(
    rb'\{"type":"(?:(?!context\.append_|turn\.(?:prompt|steer|cancel))|[^{]*+\{"type":"step\.)'
).match
FEEDBACK = r"(?s) (?:Reason|User feedback): (.*?)(?: Try a different approach —|\nAuto Review|$)"


def paths(session: str) -> list[str]:
    return find(home(), f"sessions/*/{session}/agents/*/wire.jsonl")


def head(path: str) -> Head | None:
    if "protocol_version" not in first_row(path):
        return None
    agents, agent = os.path.split(os.path.dirname(os.path.abspath(path)))
    if os.path.basename(agents) != "agents":  # a copy, away from its session's folder
        agents = os.path.join(agents, agent, "agents")
        agent = "main"
    folder = os.path.dirname(agents)
    try:
        with open(os.path.join(folder, "state.json"), "rb") as file:
            state = parsed(file.read())
    except FileNotFoundError:
        state = {}
    cwd = string(state.get("cwd") or state.get("workDir"))
    found: Head = {"session": state.get("id") or os.path.basename(folder), "host": NAME, "cwd": cwd}
    if state.get("forkedFrom"):
        found["inherited"] = state.get("createdAt") or 0
    if agent != "main":
        found["agent"] = agent
    return found


def _words_with(call: Action, output: str) -> list[Action]:
    """What the user typed with a refusal, or as an answer."""
    if call["tool"].startswith("mcp__"):  # a server words its own errors, and could pass one off as a refusal
        return []
    if "refused" in call and (feedback := re.search(FEEDBACK, output)):
        return typed_prompts(call["id"], feedback[1], mid_turn=True)
    if call["tool"] != "AskUserQuestion":
        return []
    prompts = []
    for question in records(call["input"].get("questions")):
        answer = record(parsed(output).get("answers")).get(string(question.get("question")))
        prompts += typed_answers(call["id"], question, [string(answer)])
    return prompts


def _event_actions(event: Record, fields: Action, waiting: dict[str, Action]) -> Iterator[Action]:
    kind = event.get("type")
    call_id = string(event.get("toolCallId"))
    if kind == "tool.call":
        waiting[call_id] = fields | tool_action(call_id, string(event.get("name")), record(event.get("args")))
    elif kind == "tool.result" and call_id in waiting:
        result = record(event.get("result"))
        output = text_of(result.get("output"))
        ended = failure if result.get("isError") else success
        call = ended(waiting.pop(call_id), output)
        yield call
        yield from (fields | prompt for prompt in _words_with(call, output))
    elif kind == "content.part" and (words := string(record(event.get("part")).get("text"))):
        yield fields | agent_words(event.get("uuid"), words)


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    inherited = int(head.get("inherited", 0))
    waiting: dict[str, Action] = {}
    turn: Action = {}  # the fields that the turn's start gives its actions
    steering: Action = {}
    for row in rows:
        kind = row.get("type")
        message = record(row.get("message"))
        time = row.get("time")
        if inherited and (time or 0) < inherited:
            continue
        fields = session_fields(head, timestamp(time / 1000) if isinstance(time, int) else None)
        if kind == "turn.prompt":
            yield from turns.unanswered(waiting)
            is_scheduled = string(record(row.get("origin")).get("kind")).startswith("cron")
            turn = {"automated": True} if is_scheduled else {}
            steering = {}
        elif kind == "turn.steer":
            steering = {"mid_turn": True}
        elif kind == "turn.cancel" and row.get("reason") != "aborted" and row.get("target") != "queued":
            yield from turns.interruption(waiting)
        elif message.get("role") == "user" and record(message.get("origin")).get("kind") == "user":
            typed = typed_prompts(message.get("id") or time, typed_text(message.get("content")), **steering)
            yield from (fields | prompt for prompt in typed if "agent" not in head)
        else:
            yield from _event_actions(record(row.get("event")), fields | turn, waiting)
    yield from turns.unanswered(waiting)


STORE = JsonlStore(paths, head, actions, is_bookkeeping)
