"""A tool result in Claude Code's transcript → the finished call, and whatever the user said with it."""

from __future__ import annotations

from scars.hosts import actions
from scars.hosts.claude import tools
from scars.hosts.fields import record, records, string, text_of
from scars.hosts.typed import OUR_MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record

REFUSALS = ("The user doesn't want to proceed", "The user doesn't want to take this action")
INTERRUPTED = "[Request interrupted by user"
# Older versions say only in words that a call did not run.
NEVER_RAN = (
    "<tool_use_error>Sibling tool call errored",
    "<tool_use_error>Cancelled",
    "Hook PreToolUse:",
    "PreToolUse:",
    OUR_MARK,
    "Permission to ",
    "Permission for this ",
    "Claude requested permissions to ",
    "This command requires approval",
    "This Bash command contains multiple operations",
    "Tool permission request failed",
)
REJECTED_OPEN, REJECTED_CLOSE = "<tool_use_error>", "</tool_use_error>"
SAID = "the user said:\n"
ADDED_TO_WORDS = "\n\nNote: The user's next message"
# What a button of the dialog says in the user's name.
BUTTONS = ("The user wants to clarify", "The user has indicated")


def finished(call: Action, block: Record, row: Record) -> Action:
    output = text_of(block.get("content"))
    if not block.get("is_error"):
        return tools.completed(call, record(row.get("toolUseResult")), output)
    if row.get("toolCallEnded") == "stopped_during_run" or _is_interrupted(output):
        return actions.cut_short(call)
    # An MCP server words its own errors, and could pass one off as the user's refusal.
    is_from_host = row.get("toolDenialKind") or not call["tool"].startswith("mcp__")
    if output.startswith(REFUSALS) and not is_from_host and not row.get("userFeedback"):
        return call | {"denied": True}
    if output.startswith(REFUSALS) or row.get("userFeedback"):
        return actions.refused(call)
    if row.get("toolDenialKind") or output.startswith(NEVER_RAN):
        return call | {"denied": True}
    if output.startswith(REJECTED_OPEN):  # by the host itself, before any hook
        reason = output.removeprefix(REJECTED_OPEN).partition(REJECTED_CLOSE)[0]
        return actions.with_result(call | {"rejected": True}, False, reason)
    return actions.with_result(call, False, output)


def _is_interrupted(output: str) -> bool:
    """A command that was killed has its exit code in the first line."""
    return any(line.startswith(INTERRUPTED) for line in output[:200].split("\n")[:2])


def words_with(call: Action, block: Record, row: Record) -> list[Action]:
    """`call` is the finished one."""
    if "refused" in call:
        output = text_of(block.get("content"))
        words = string(row.get("userFeedback")) or output.partition(SAID)[2].partition(ADDED_TO_WORDS)[0]
        turn = row.get("promptId") or row.get("uuid")
        return [] if words.startswith(BUTTONS) else actions.typed_prompts(turn, words, mid_turn=True)
    if call["tool"] == "AskUserQuestion":
        return _answers(call, record(row.get("toolUseResult")))
    return []


def _answers(call: Action, result: Record) -> list[Action]:
    prompts = []
    for question in records(call["input"].get("questions")):
        asked = string(question.get("question"))
        answer = string(record(result.get("answers")).get(asked))
        notes = string(record(record(result.get("annotations")).get(asked)).get("notes"))
        prompts += actions.typed_answers(call["id"], question, list(dict.fromkeys([answer, notes])))
    return prompts
