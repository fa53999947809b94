"""The user's messages in Claude Code's transcript, those typed while the agent works among them."""

from __future__ import annotations

from scars.hosts.actions import typed_prompts
from scars.hosts.fields import record, string, text_of, texts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record

# Commands whose arguments are for the program, not for the agent.
SETTINGS = (
    *("/add-dir", "/agents", "/clear", "/color", "/compact", "/config", "/context", "/copy", "/effort", "/exit"),
    *("/export", "/fast", "/login", "/mcp", "/model", "/permissions", "/plugin", "/rename", "/resume", "/theme"),
)


def is_scheduled(row: Record) -> bool:
    return row.get("turnOrigin") == "scheduled" or "scheduledTaskId" in row


def _is_from_a_person(row: Record, origin: object) -> bool:
    if row.get("isMeta") or row.get("isCompactSummary") or row.get("isSidechain") or row.get("planContent"):
        return False
    if origin and record(origin).get("kind") != "human":
        return False
    return row.get("promptSource") != "system" and not is_scheduled(row)


def _inside(tag: str, text: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()


def _as_typed(content: object) -> str:
    """The message as the hook got it: a slash command is stored in tags, and an editor adds blocks of its own."""
    text = "\n".join(part for part in texts_of(content) if not part.lstrip().startswith("<ide_"))
    if not text.lstrip().startswith(("<command-name>", "<command-message>")):
        return text
    name = _inside("command-name", text)
    arguments = _inside("command-args", text)
    runs_locally = text.lstrip().startswith("<command-name>") and not arguments
    return "" if runs_locally or name in SETTINGS else f"{name} {arguments}".strip()


def in_user_row(row: Record, content: object) -> list[Action]:
    if not _is_from_a_person(row, row.get("origin")):
        return []
    return typed_prompts(row.get("promptId") or row.get("uuid"), _as_typed(content))


def in_attachment(row: Record) -> list[Action]:
    queued = record(row.get("attachment"))
    if queued.get("type") != "queued_command" or queued.get("commandMode") != "prompt" or queued.get("isMeta"):
        return []
    if not _is_from_a_person(row, queued.get("origin")):
        return []
    return typed_prompts(row.get("promptId") or row.get("uuid"), _as_typed(queued.get("prompt")), mid_turn=True)


class Queue:
    """Messages typed while the agent works. Older versions keep no other trace of one that the turn took in.

    A message is put in with `enqueue`. `remove` hands all to the running turn, `dequeue` makes one the next prompt,
    with a row of its own, and `popAll` gives them back to the user's editor.
    """

    def __init__(self) -> None:
        self.waiting: list[Action] = []
        self.taken_in: list[Action] = []
        self.given: set[str] = set()  # a row of their own may still follow

    def follow(self, row: Record) -> None:
        operation = row.get("operation")
        text = text_of(row.get("content"))
        is_taken_in = operation == "remove" and string(row.get("reason", "absorbed")).startswith("absorbed")
        if operation == "enqueue" and not text.startswith(("{", "/", "!")):  # a task's news, or no message
            self.given.discard(text.strip())
            self.waiting += typed_prompts(row.get("timestamp"), text, mid_turn=True, ts=row.get("timestamp", ""))
        elif is_taken_in:
            named = [prompt for prompt in self.waiting if not text or prompt["text"] in text]
            self.taken_in += named
            self.waiting = [prompt for prompt in self.waiting if prompt not in named]
        elif operation in ("remove", "popAll"):
            self.waiting = [prompt for prompt in self.waiting if text and prompt["text"] not in text]

    def was_given(self, text: str) -> bool:
        found = text in self.given
        self.given.discard(text)
        return found

    def forget(self, stored: str) -> None:
        """These words have a row of their own, which may join several messages."""
        self.waiting = [prompt for prompt in self.waiting if prompt["text"] not in stored]
        self.taken_in = [prompt for prompt in self.taken_in if prompt["text"] not in stored]

    def heard(self) -> list[Action]:
        """Takes the messages that the agent has read without any other row saying so."""
        prompts, self.taken_in = self.taken_in, []
        self.given.update(prompt["text"] for prompt in prompts)
        return prompts
