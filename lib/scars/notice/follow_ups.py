"""What the user asks for once the agent has edited and stopped. If it recurs, the agent could have done it unasked."""

from __future__ import annotations

from scars.language import word_list
from scars.notice import chores
from scars.notice.own_words import own_words
from scars.notice.trigger import MAX_SCRIPT_CHARS, is_from_user, text_of, trigger
from scars.privacy.redact import redact
from scars.rules.shell.commands import simple_commands
from scars.rules.shell.looking import only_looks, operands
from scars.rules.shell.programs import is_check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event

OTHER = "other"
PASTED = "(the output of a failed test, lint or build)"  # what stands for it: we keep no pasted text
DELEGATING_TOOLS = ("Task", "Agent", "spawn_agent")  # a subagent's edits are in a transcript of their own
MAX_OTHER_CHARS = 100  # of a whole message that is only a terse order


class FollowUps:
    """Some follow-ups wait for the agent's answer: it shows which command was meant, or that the work is local."""

    def __init__(self, root: str) -> None:
        self.has_edited = False
        self.check: Event | None = None  # waits for the command that checks
        self.other: Event | None = None  # waits for the end of the turn
        self.has_answered = False

    def hear(self, action: Action) -> list[Event]:
        if is_from_user(action):
            return self._end_turn() + self._prompt(action)
        if action.get("finish") and not action.get("agent"):
            return self._end_turn()
        if action.get("denied") or action.get("role") == "agent":
            return []
        self.has_edited |= action.get("action") == "write" or action.get("tool") in DELEGATING_TOOLS
        return self._call(action) if self.check or self.other else []

    def _prompt(self, action: Action) -> list[Event]:
        if not self.has_edited or action.get("refuses") or action.get("answers"):
            return []
        command = text_of(action, "command")
        words = f"run {command}" if command else own_words(text_of(action))  # /code-review is a follow-up too
        found: dict[str, Event] = {}
        for clause in chores.clauses(words):
            chore, request = chores.chore_in(clause), None
            if chore is None and not command and len(words) <= MAX_OTHER_CHARS:
                request = chores.other_request(clause)
            if chore or request:
                found.setdefault(chore or OTHER, _follow_up(action, chore or OTHER, request or clause))
        if "checks" not in found and chores.pastes_a_failed_check(text_of(action)):
            found["checks"] = _follow_up(action, "checks", PASTED)
        if found and redact(words[:500]) != words[:500]:  # a clause by itself may no longer show that it is a secret
            return []
        self.check, self.other = found.pop("checks", None), found.pop(OTHER, None)
        return list(found.values())

    def _call(self, action: Action) -> list[Event]:
        text = text_of(action)[:MAX_SCRIPT_CHARS]
        commands = simple_commands(text) if action.get("action") == "exec" else []
        self.has_answered = True
        if any(map(_goes_outward, commands)) or text_of(action, "tool").startswith("mcp__"):
            self.other = None
        for command in filter(None, map(_check_command, commands)):
            if self.check and any(name in command for name in chores.named_checks(self.check["text"])):
                check, self.check = self.check, None
                return [check | {"command": redact(command)}]
        return []

    def _end_turn(self) -> list[Event]:
        waiting = [self.check, self.other if self.has_answered else None]
        self.check, self.other, self.has_answered = None, None, False
        return [event for event in waiting if event]


def _follow_up(action: Action, chore: str, words: str) -> Event:
    return trigger("follow_up", action, words) | {"chore": chore}


def _goes_outward(argv: list[str]) -> bool:
    if argv[0] in word_list("habits", "outward_programs"):
        return True
    if argv[0] == "git":
        return not only_looks(argv)
    parts = " ".join(operands(argv)[:2]).replace(":", " ").split()
    return not set(word_list("habits", "outward")).isdisjoint(parts) and not only_looks(argv)


def _check_command(argv: list[str]) -> str | None:
    """`bun run lint --fix src/a.ts` → `bun run lint`: the fewest words that still are a check or a build."""
    if _goes_outward(argv) or only_looks(argv):
        return None
    words = [argv[0], *operands(argv)[:3]]
    for count in range(1, len(words) + 1):
        head = words[:count]
        if is_check(head) or (count > 1 and head[-1].partition(":")[0] in ("build", "fmt", "format")):
            return " ".join(head)
    return None
