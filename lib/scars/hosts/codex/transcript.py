"""Codex's transcripts. Most things are written twice; the completed items are the better copy."""

from __future__ import annotations

import os
import re

from scars.hosts import calls
from scars.hosts.calls import agent_words, finish, record, string, text_of
from scars.hosts.codex import bare_calls as codex_calls
from scars.hosts.codex.payload import NAME, is_scheduled
from scars.hosts.homes import home
from scars.hosts.readers import find, jsonl
from scars.hosts.tail import WINDOW, lenient_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record

is_bookkeeping = re.compile(
    rb'\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:(?!event_msg|response_item)|\w+","payload":\{"type":"'
    rb"(?!item_completed|function_call|custom_tool_call|user_message|agent_message))"
).match
INJECTED = ("# AGENTS.md instructions", "<environment_context>", "<skill>", "<user_shell_command>", "<hook_prompt")


def paths(session: str = "*") -> list[str]:
    name = f"rollout-*{session.strip('*')}.jsonl*"
    return find(home(NAME), f"sessions/*/*/*/{name}", f"archived_sessions/{name}")


def head(path: str) -> Record:
    with jsonl.open_rows(path) as file:
        row = lenient_row(file.readline(WINDOW))
    meta = record(row.get("payload"))
    if row.get("type") != "session_meta":  # maybe a piece cut from a transcript
        return {"session": os.path.basename(path), "host": NAME} if meta and "timestamp" in row else {}
    found = {"session": meta.get("session_id") or meta.get("id"), "host": NAME, "cwd": meta.get("cwd")}
    if branch := string(record(meta.get("git")).get("branch")):
        found["branch"] = branch
    if meta.get("thread_source") == "subagent" or "subagent" in record(meta.get("source")):
        found |= {"agent": meta.get("id"), "inherited": meta.get("subagent_history_start_ordinal") or 0}
    return found | {"automated": True} if is_scheduled(meta) else found


def _folder(url: str) -> str:
    if "%" in url:
        from urllib.parse import unquote

        url = unquote(url)
    return url.removeprefix("file://")


def _change_fields(change: Record) -> Record:
    if change.get("type") == "add":
        return {"text": string(change.get("content")), "whole": True, "created": True}
    return calls.diff_fields(string(change.get("unified_diff")).split("\n")) | {"created": False}


def _tool_actions(item: Record) -> list[Action]:
    kind, call_id, status = item.get("type"), item.get("id"), item.get("status")
    ok = {"completed": True, "failed": False}.get(string(status))
    if kind == "CommandExecution" and item.get("source") != "user_shell":
        found = [calls.tool_action(call_id, "Bash", "exec", codex_calls.command_text(item.get("command")))]
        if cwd := string(item.get("cwd")):
            found[0]["cwd"] = _folder(cwd)
        ok, output = item["exit_code"] == 0 if "exit_code" in item else ok, string(item.get("aggregated_output"))
    elif kind == "FileChange":
        changes = {path: _change_fields(record(change)) for path, change in record(item.get("changes")).items()}
        found, output = calls.file_actions(call_id, "apply_patch", changes), string(item.get("stderr"))
    elif kind == "McpToolCall":
        tool = f"mcp__{item.get('server')}__{item.get('tool')}"
        found = [calls.other_action(call_id, tool, record(item.get("arguments")))]
        output = text_of(record(item.get("result")).get("content"))
    else:
        return []
    return [action | {"denied": True} if status == "declined" else finish(action, ok, output) for action in found]


def actions(rows: Iterable[Record], head: Record) -> Iterator[Action]:
    head = dict(head)
    inherited = head.pop("inherited", 0)  # a subagent's file begins with a copy of its parent's
    open_calls: dict[str, tuple[Record, list[Action]]] = {}  # each with the items completed since it was sent
    for row in rows:
        if inherited and row.get("ordinal", inherited) < inherited:
            continue
        payload, ts = record(row.get("payload")), row.get("timestamp")
        kind, item = payload.get("type"), record(payload.get("item"))
        found: list[Action] = []
        if kind in ("function_call", "custom_tool_call"):
            open_calls[string(payload.get("call_id"))] = payload, []
        elif kind in ("function_call_output", "custom_tool_call_output"):
            if sent := open_calls.pop(string(payload.get("call_id")), None):
                found = codex_calls.without_item(*sent, payload.get("output"))
        elif kind == "user_message" or item.get("type") == "UserMessage":
            text = text_of(item.get("content") or payload.get("message"))
            if text and "agent" not in head and not text.startswith(INJECTED):
                found = [calls.prompt_action(payload.get("turn_id") or ts, text)]
                open_calls.clear()
        elif kind == "agent_message" or item.get("type") == "AgentMessage":
            found = [agent_words(item.get("id") or ts, text_of(item.get("content") or payload.get("message")))]
        elif kind == "item_completed":
            found = _tool_actions(item)
            for _, items in open_calls.values():
                items += found
        for action in found:
            yield {**head, "ts": ts, **action}
