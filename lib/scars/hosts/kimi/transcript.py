"""Kimi Code's transcripts: a `wire.jsonl` per agent in each session's folder."""

from __future__ import annotations

import os
import re
from itertools import islice

from scars.base.clock import timestamp
from scars.hosts.calls import agent_words, prompt_action, record, string, text_of
from scars.hosts.claude.payload import tool_action
from scars.hosts.homes import home
from scars.hosts.kimi.payload import NAME, failure, success, typed_text
from scars.hosts.readers import drain, find
from scars.hosts.tail import lenient_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record

is_bookkeeping = re.compile(rb'\{"type":"(?:(?!context\.append_|turn\.prompt)|[^{]*+\{"type":"step\.)').match


def paths(session: str = "*") -> list[str]:
    return find(home(NAME), f"sessions/*/{session}/agents/*/wire.jsonl")


def head(path: str) -> Record:
    with open(path, "rb") as file:
        rows = [lenient_row(line) for line in islice(file, 8)]
    if not rows or "protocol_version" not in rows[0]:
        return {}
    agents, agent = os.path.split(os.path.dirname(os.path.abspath(path)))
    if os.path.basename(agents) != "agents":  # a copy, away from its session's folder
        agents, agent = os.path.join(agents, agent, "agents"), "main"
    folder = os.path.dirname(agents)
    try:
        with open(os.path.join(folder, "state.json"), "rb") as file:
            state = lenient_row(file.read())
    except FileNotFoundError:
        state = {}
    cwd = state.get("cwd") or state.get("workDir")
    found = {"session": state.get("id") or os.path.basename(folder), "host": NAME, "cwd": string(cwd)}
    if state.get("forkedFrom"):
        found["inherited"] = state.get("createdAt")
    return found if agent == "main" else found | {"agent": agent}


def _ts(milliseconds: object) -> str | None:
    return timestamp(milliseconds / 1000) if isinstance(milliseconds, int) else None


def actions(rows: Iterable[Record], head: Record) -> Iterator[Action]:
    waiting: dict[str, Action] = {}
    shared = head = dict(head)
    inherited = head.pop("inherited", 0)
    for row in rows:
        event, message, time = record(row.get("event")), record(row.get("message")), row.get("time")
        kind = event.get("type")
        if inherited and (time or 0) < inherited:
            continue
        if row.get("type") == "turn.prompt":
            yield from drain(waiting)
            scheduled = string(record(row.get("origin")).get("kind")).startswith("cron")
            shared = head | {"automated": True} if scheduled else head
        elif message.get("role") == "user" and record(message.get("origin")).get("kind") == "user":
            if (text := typed_text(message.get("content"))) and "agent" not in head:
                yield {**head, "ts": _ts(time), **prompt_action(message.get("id") or time, text)}
        elif kind == "tool.call":
            action = tool_action(event.get("toolCallId"), string(event.get("name")), record(event.get("args")))
            waiting[action["id"]] = {**shared, "ts": _ts(time), **action}
        elif kind == "tool.result" and (call := waiting.pop(string(event.get("toolCallId")), None)):
            result = record(event.get("result"))
            yield (failure if result.get("isError") else success)(call, text_of(result.get("output")))
        elif kind == "content.part" and (words := string(record(event.get("part")).get("text"))):
            yield {**shared, "ts": _ts(time), **agent_words(event.get("uuid"), words)}
    yield from drain(waiting)
