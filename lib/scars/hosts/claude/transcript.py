"""Claude Code's transcripts: a file per session, and one per subagent."""

from __future__ import annotations

import os
import re
from itertools import chain, islice

from scars.hosts import turns
from scars.hosts.actions import agent_words, session_fields
from scars.hosts.claude import files, home, prompts, results, tools
from scars.hosts.claude.payload import NAME
from scars.hosts.fields import parsed, record, records, string, text_of
from scars.hosts.jsonl import JsonlStore
from scars.hosts.tail import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Call, Record
    from scars.hosts.interfaces import Head

is_bookkeeping = re.compile(
    rb'\{"(?:type":"(?!user"|assistant"|attachment"|queue-operation")'
    rb'|parentUuid":[^,]*,[^,]*,"attachment":\{"type":"(?!queued_command)'
    rb'|parentUuid":[^{]*+(?<=,"type":"progress","data":))'
).match


def paths(session: str) -> list[str]:
    sessions = find(home(), f"projects/*/{session}.jsonl")
    return [*sessions, *chain.from_iterable(map(files.subagent_files, sessions))]


def head(path: str) -> Head | None:
    parent = path.rpartition("/subagents/")[0] + ".jsonl"
    if "/subagents/" in path and os.path.isfile(parent) and (found := head(parent)):
        found["agent"] = os.path.basename(path).removeprefix("agent-").removesuffix(".jsonl")
        return found
    with open(path, "rb") as file:
        for line in islice(file, 1000):
            row = parsed(line) if b'"cwd"' in line else {}
            if string(row.get("cwd")) and string(row.get("sessionId")):
                inherited = _end_of_copy(chain([line], file))
                return {"session": row["sessionId"], "host": NAME, "cwd": row["cwd"], "inherited": inherited}
    return None


def _end_of_copy(lines: Iterator[bytes]) -> str:
    """The time of a fork's first own prompt. The prompts that it copied no longer match their turn's id."""
    is_fork = False
    for number, line in enumerate(lines):
        row = parsed(line) if b'"turnPromptId"' in line else {}
        if row.get("type") == "user" and "turnPromptId" in row:
            if row["turnPromptId"] == row.get("promptId") and "forkedFrom" not in row:
                return string(row.get("timestamp")) if is_fork else ""
            is_fork = True
        elif number > 50 and not is_fork:
            break
    return "9999" if is_fork else ""


class _Session:
    """Turns rows into actions. A call is given once its result is known."""

    def __init__(self, shared: Action) -> None:
        self.shared = shared
        self.waiting: dict[str, Action] = {}
        self.queue = prompts.Queue()
        self.is_scheduled = False
        self.is_refusing = False  # one refusal also ends the calls that were sent with it

    def fields(self, row: Record) -> Action:
        fields = self.shared.copy()
        if row.get("timestamp"):
            fields["ts"] = row["timestamp"]
        if row.get("cwd"):
            fields["cwd"] = row["cwd"]
        if row.get("gitBranch") not in (None, "", "HEAD"):
            fields["branch"] = row["gitBranch"]
        if row.get("isSidechain"):
            fields["agent"] = row.get("agentId") or "sidechain"
        if self.is_scheduled:
            fields["automated"] = True
        return fields

    def heard(self) -> list[Action]:
        return [self.shared | prompt for prompt in self.queue.heard()]

    def assistant(self, row: Record, message: Record) -> Iterator[Action]:
        self.is_refusing = False
        for block in records(message.get("content")):
            if block.get("type") == "tool_use":
                call = tools.tool_action(block.get("id"), string(block.get("name")), record(block.get("input")))
                self.waiting[call["id"]] = self.fields(row) | call
            elif string(block.get("text")):
                words = self.fields(row) | agent_words(row.get("uuid"), block["text"])
                if message.get("stop_reason"):
                    words["finish"] = message["stop_reason"] == "end_turn"
                yield words

    def result(self, row: Record, block: Record) -> Iterator[Action]:
        call = self.waiting.pop(string(block.get("tool_use_id")), None)
        if not call:
            return
        call = results.finished(call, block, row)
        if "refused" in call and self.is_refusing and not row.get("userFeedback"):
            del call["refused"]
        self.is_refusing = self.is_refusing or "refused" in call
        yield call
        if "agent" in call:
            return
        for prompt in results.words_with(call, block, row):
            yield self.fields(row) | prompt

    def user(self, row: Record, message: Record) -> Iterator[Action]:
        content = message.get("content")
        blocks = [block for block in records(content) if block.get("type") == "tool_result"]
        for block in blocks:
            yield from self.result(row, block)
        if blocks:
            return
        if text_of(content).startswith(results.INTERRUPTED):
            yield from turns.interruption(self.waiting)
        typed = prompts.in_user_row(row, content)
        if typed or prompts.is_scheduled(row):
            yield from turns.unanswered(self.waiting)
            self.is_scheduled = not typed
        yield from self.said(row, typed)

    def said(self, row: Record, typed: list[Action]) -> Iterator[Action]:
        for prompt in typed:
            if self.queue.was_given(prompt["text"]):
                continue
            self.queue.forget(prompt["text"])
            self.is_scheduled = False
            yield from self.heard()
            yield self.fields(row) | prompt
            if not prompt.get("mid_turn"):
                self.queue.given.clear()


def actions(rows: Iterable[Record], head: Head) -> Iterator[Action]:
    shared = session_fields(head)
    inherited = str(head.get("inherited", ""))
    session = _Session(shared)
    for row in rows:
        if "forkedFrom" in row or (inherited and string(row.get("timestamp")) < inherited):
            continue
        kind = row.get("type")
        message = record(row.get("message"))
        if kind == "assistant" and not row.get("isApiErrorMessage") and message.get("model") != "<synthetic>":
            if session.queue.taken_in:
                yield from session.heard()
            yield from session.assistant(row, message)
        elif kind == "user":
            yield from session.user(row, message)
        elif kind == "attachment":
            yield from session.said(row, prompts.in_attachment(row))
        elif kind == "queue-operation" and "agent" not in shared:
            session.queue.follow(row)
    yield from turns.unanswered(session.waiting)
    yield from session.heard()


class _Store(JsonlStore):
    def paths_of(self, call: Call) -> list[str]:
        if not call["transcript"]:
            return self.paths(call["session"])
        own = files.own_file(call)
        if not os.path.isfile(own) or files.is_fresh(os.path.getmtime(own)):
            if call["phase"] == "before":
                files.await_call(own, call["actions"][0]["id"])
            elif call["phase"] == "stop" and call["actions"] and call["actions"][0]["text"]:
                files.await_last_words(own)
        return [call["transcript"], *files.subagent_files(call["transcript"])]


STORE = _Store(paths, head, actions, is_bookkeeping)
