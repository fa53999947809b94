"""Codex calls that leave no completed item: denials, failed patches, sandbox failures, and all calls in old files."""

from __future__ import annotations

import re

from scars.hosts import actions
from scars.hosts.codex.items import command_text
from scars.hosts.fields import parsed, record, records, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record

BLOCKED = "Command blocked by PreToolUse hook"
LITERAL = r"""("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
SCRIPT_CALL = rf"""tools\.(?:(apply_patch)\(|exec_command\(\s*\{{\s*["']?cmd["']?\s*:)\s*{LITERAL}\s*[,}})]"""
SHELLS = ("exec_command", "shell", "shell_command")
HEADER_CHARS = 500


def _direct_actions(call: Record) -> list[Action]:
    name = string(call.get("name"))
    call_id = call.get("call_id")
    if name == "apply_patch":
        return actions.patch_actions(call_id, string(call.get("input")))
    arguments = parsed(call.get("arguments"))
    command = command_text(arguments.get("cmd") or arguments.get("command"))
    if name in SHELLS and command:
        return [actions.shell_action(call_id, "Bash", command, arguments.get("workdir"))]
    return []


def _unquote(literal: str) -> str:
    if literal.startswith("'"):
        swaps = {"\\'": "'", '"': '\\"'}
        literal = '"' + re.sub(r'\\.|"', lambda found: swaps.get(found[0], found[0]), literal[1:-1]) + '"'
    return string(parsed(f'{{"text":{literal}}}').get("text"))


def _script_actions(call: Record, items: list[Action]) -> list[Action]:
    """The first step of a Code Mode script that is spelled out and left no item."""
    ran = {item["text"] for item in items}
    patched = any(item["action"] == "write" for item in items)
    for is_patch, literal in re.findall(SCRIPT_CALL, string(call.get("input"))):
        text = _unquote(literal)
        if is_patch and not patched:
            return actions.patch_actions(call.get("call_id"), text)
        if not is_patch and text and text not in ran:
            return [actions.shell_action(call.get("call_id"), "Bash", text)]
    return []


def _without_item(call: Record, items: list[Action], output: str) -> list[Action]:
    if call.get("name") != "exec":
        has_item = any(item["id"] == call.get("call_id") for item in items)
        return [] if has_item else _direct_actions(call)
    # What a script printed can be put down to a step only when no other step ran.
    return _script_actions(call, items) if BLOCKED in output or not items else []


def _outcome(text: str) -> tuple[bool | None, str]:
    header, _, body = text.partition("Output:\n")
    code = re.search(r"(?:Process exited with code|Exit code:) (-?\d+)", header[:HEADER_CHARS])
    if code:
        return code[1] == "0", body
    printed = parsed(text.rpartition("\n")[2])
    number = printed.get("exit_code", record(printed.get("metadata")).get("exit_code"))
    if number is not None:
        return number == 0, string(printed.get("output"))
    _, failed, reason = text.partition("apply_patch verification failed")
    return (False, failed + reason) if failed else (None, "")


def _answers(call: Record, output: str) -> list[Action]:
    given = record(parsed(output).get("answers"))
    prompts = []
    for question in records(parsed(call.get("arguments")).get("questions")):
        answers = record(given.get(string(question.get("id")))).get("answers")
        texts = [string(answer).removeprefix("user_note: ") for answer in answers] if type(answers) is list else []
        typed = [text for text in texts if text != "None of the above"]
        prompts += actions.typed_answers(string(call.get("call_id")), question, typed)
    return prompts


class BareCalls:
    """Pairs calls with their outputs, and gives those for which no item came in between."""

    def __init__(self) -> None:
        self.open: dict[str, tuple[Record, list[Action]]] = {}  # each with the items completed since it was sent
        self.running: dict[str, Action] = {}  # slow commands, by the number of their process

    def sent(self, call: Record) -> None:
        self.open[string(call.get("call_id"))] = call, []

    def completed(self, found: list[Action]) -> None:
        for _, items in self.open.values():
            items += found
        done = {action["id"] for action in found}
        self.running = {number: action for number, action in self.running.items() if action["id"] not in done}

    def abandoned(self) -> list[Action]:
        """Takes the calls that have no output."""
        left = [action for call, items in self.open.values() for action in _without_item(call, items, "")]
        self.open.clear()
        return left

    def answered(self, answer: Record) -> list[Action]:
        call, items = self.open.pop(string(answer.get("call_id")), ({}, []))
        output = text_of(answer.get("output"))
        if call.get("name") == "request_user_input":
            return _answers(call, output)
        if call.get("name") == "write_stdin":
            return self._polled(str(parsed(call.get("arguments")).get("session_id")), output)
        found = _without_item(call, items, output)
        return self._ended(found, output, is_script=call.get("name") == "exec") if found else []

    def _ended(self, found: list[Action], output: str, is_script: bool) -> list[Action]:
        header = output.partition("Output:\n")[0][:HEADER_CHARS]
        if BLOCKED in (output if is_script else header):
            return [action | {"denied": True} for action in found]
        if re.search(r"rejected by user(?! approval)", header):
            return [actions.refused(action) for action in found]
        if "aborted by user" in output[:60]:
            return [actions.cut_short(action) for action in found]
        if process := re.search(r"Process running with session ID (\d+)", header):
            self.running[process[1]] = found[0]
        ok, shown = _outcome(output)
        return [] if ok is None else [actions.with_result(action, ok, shown) for action in found]

    def _polled(self, process: str, output: str) -> list[Action]:
        ok, shown = _outcome(output)
        if ok is None or process not in self.running:
            return []
        return [actions.with_result(self.running.pop(process), ok, shown)]
