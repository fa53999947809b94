"""A command that the user refused or interrupted, with a reason → the rule that pauses it next time."""

from __future__ import annotations

import shlex

from scars.language import listed, word_list
from scars.language.words import terms
from scars.notice import durable
from scars.notice.opposites import subject_words
from scars.notice.plain import practices
from scars.notice.plain.tokens import NEGATIONS, tokens
from scars.privacy import MARK
from scars.privacy.redact import redact
from scars.rules.command_patterns import runs
from scars.rules.shell.commands import simple_commands, without_free_text
from scars.rules.shell.looking import only_looks
from scars.rules.shell.programs import is_check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from scars.base.records import Action, Remark

MAX_REASON_CHARS = 250
MAX_FACT_CHARS = 100
MAX_COMMAND_CHARS = 300
_SETS_UP = ("cd", "pushd", "export", "source", "set", "sleep", "mkdir")
_REBUILDS = {"build", "install", "i", "ci", "sync"}
_SAYS_YES = ("-y", "--yes", "-auto-approve", "--auto-approve")  # the command is the same without them
_ROUTINE = ("git add", *(practices.ACTS[act][0] for act in practices.EVERYDAY_ACTS))


def refusal(words: str, command_line: str, is_interruption: bool) -> list[Remark]:
    """Words typed into a refusal are about that call. After Esc they may be about anything, and have to refer to it."""
    text = listed.searchable(words)
    if not _is_a_reason(text):
        return []
    acting = _worth_refusing(_acting(command_line))
    said = set(terms(text))
    named = [argv for argv in acting if said.intersection(terms(" ".join(argv[:2])))]
    if _refers_back(text) or (named and listed.has(text, "common", "negations")):
        return _remark(words, named or acting)
    # Most refusals of everyday commands only steer the task: "main is clean", "I have just run the tests".
    is_bare_fact = len(text) <= MAX_FACT_CHARS and listed.after_opening(text, "durable", "orders") is None
    is_unusual = not any(argv[0] in ("git", "gh") or is_check(argv) for argv in named or acting)
    if any(map(_discards, named or acting)):  # "I have uncommitted work in there"
        is_bare_fact = is_bare_fact or (len(text) <= MAX_FACT_CHARS and text.startswith("i "))
        is_unusual = True
    return _remark(words, named or acting) if is_bare_fact and is_unusual and (named or not is_interruption) else []


def of_the_only_command(words: str, turn: Sequence[Action]) -> list[Remark]:
    """ "Never run that again", if the turn holds just one command that can be meant."""
    if len(words) > MAX_REASON_CHARS or not listed.has(listed.searchable(words), "rules", "run"):
        return []
    said = [token.role for token in tokens(words, {})]
    points_at_it = any(
        first in NEGATIONS and rest == ["run", "it"] for first, *rest in zip(said, said[1:], said[2:], strict=False)
    )
    if not points_at_it or durable.is_passing(words) or durable.is_question(words):
        return []
    acting = [argv for call in turn if call["action"] == "exec" for argv in _acting(call["text"])]
    return _remark(words, acting) if len(acting) == 1 else []


def _acting(command_line: str) -> list[list[str]]:
    found = simple_commands(redact(command_line))
    return [argv for argv in found if not only_looks(argv) and argv[0] not in _SETS_UP]


def _worth_refusing(commands: list[list[str]]) -> list[list[str]]:
    """Nobody refuses `cargo clean && cargo build` for its build."""
    if not any(map(_discards, commands)):
        return commands
    return [argv for argv in commands if _discards(argv) or not (is_check(argv) or _REBUILDS & set(argv[1:3]))]


def _discards(argv: list[str]) -> bool:
    return "checkout" not in argv and any(word in word_list("errors", "discarding") for word in argv[:3])


def _remark(words: str, commands: list[list[str]]) -> list[Remark]:
    patterns = [pattern for argv in commands if (pattern := _pattern(argv))]
    return [{"text": " ".join(words.split()), "rule": {"before": "run", "commands": patterns}}] if patterns else []


def _is_a_reason(text: str) -> bool:
    """And no question, no bare "no", no "wait, first ..." and no "wrong file"."""
    if len(text) > MAX_REASON_CHARS or "?" in text or "？" in text or text.startswith("/") or durable.is_passing(text):
        return False
    opens_otherwise = any(listed.after_opening(text, "durable", name) is not None for name in ("assents", "asks"))
    is_for_once = any(listed.has(text, "durable", name) for name in ("postpones", "misses"))
    return bool(subject_words(text)) and not opens_otherwise and not is_for_once


def _refers_back(text: str) -> bool:
    while shorter := listed.after_opening(text, "durable", "outcries"):
        text = shorter.lstrip(" .!,-—。！")
    opens_so = any(listed.after_opening(text, "durable", name) is not None for name in ("pointers", "keeps"))
    return opens_so or listed.has(text, "durable", "explains")


def _pattern(argv: list[str]) -> str | None:
    """None for what every task ends in: a plain commit or push is refused for its content or its time."""
    pattern = shlex.join(word for word in without_free_text(argv) if MARK not in word and word not in _SAYS_YES)
    is_plain = not any(word in ("--force", "-f", "--amend", "--no-verify", "--admin", "-A", "main") for word in argv)
    is_a_script = argv[-1] in ("-", "-c") or len(pattern) > MAX_COMMAND_CHARS or "\n" in pattern
    if is_a_script or (is_plain and any(runs(routine, pattern) for routine in _ROUTINE)):
        return None
    return pattern if runs(pattern, shlex.join(argv)) else None
