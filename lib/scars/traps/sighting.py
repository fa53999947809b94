"""What one finished call shows: a trap, another failure, or that a known trap is gone."""

from __future__ import annotations

import re
from functools import lru_cache

from scars.traps.keys import KEY_PREFIX, kind_in
from scars.traps.output import output_lines, says

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Rule
    from scars.traps.trap import Found

MAX_OUTPUT_CHARS = 20_000
_HIDES_ERRORS = r"\|\||2> ?[^&\s]|&>|> ?\S+ 2>&1|2>&1 ?\| *(?:e?grep|rg|wc)\b"


def line_of(action: Action) -> str:
    return str(action.get("text") or "")


def output_of(action: Action) -> str:
    return str(action.get("output") or "")[-MAX_OUTPUT_CHARS:]


def sighting(action: Action, root: str) -> Found | None:
    line, output = line_of(action), output_of(action)
    is_hidden = action.get("action") == "exec" and _may_hide_a_failure(line, output)
    if action.get("ok") is not False and not is_hidden:
        return None
    from scars.traps.cause import cause  # most turns have no failure, and never load all that reads one

    return cause(action, line, output, root)


def _may_hide_a_failure(line: str, output: str) -> bool:
    is_compound = "|" in line or ";" in line or "\n" in line
    return is_compound and says(output, "hidden")


def has_worked(action: Action) -> bool:
    """Status 0 proves little where a pipe, a `||` or a redirect may have hidden the error."""
    if action.get("ok") is not True:
        return False
    line, output = line_of(action), output_of(action)
    if action.get("action") != "exec" or not any(mark in line for mark in "|;\n"):
        return True
    if re.search(_HIDES_ERRORS, line) or "--help'" in output or "usage:" in output.lower():
        return False
    return "command not found" not in output and "no matches found" not in output


def disproof(key: str, rule: Rule) -> Rule:
    """The calls that show a trap to be gone if they work. One that is only told in the brief may have some too."""
    kind = kind_in(key)
    if rule["before"] != "start" or kind not in ("tool", "input"):
        return rule
    from scars.traps.trap import Trap

    call, _, name = key.removeprefix(f"{KEY_PREFIX}{kind}:").partition(" ")
    return Trap(kind, call, name).rule


def shows_it_gone(key: str, rule: Rule, action: Action, root: str) -> bool:
    """For a call with no sighting of a trap. A test that fails shows all the same that its program is there."""
    if not _may_fit(rule, action):
        return False
    from scars.rules.evaluate import breach
    from scars.rules.scene import Scene

    has_started = kind_in(key) == "program" and _is_failing_check(action)
    return (has_worked(action) or has_started) and breach(rule, Scene(action, root)) is not None


def _may_fit(rule: Rule, action: Action) -> bool:
    """Spares most calls the shell's parser."""
    if rule["before"] == "tool":
        return action.get("tool") in rule["tools"]
    if rule["before"] != "run" or action.get("action") != "exec":
        return False
    line = line_of(action)
    if "unquoted" in rule:
        return _may_be_unquoted(line)
    if "typed" not in rule:
        return all(path in line for path in rule.get("files", []))
    for pattern in rule["typed"]:
        program, *others = pattern.split()
        if program in _rough_words(line) and all(_is_roughly_in(word, line) for word in others):
            return all(module in line for module in rule.get("imports", []))
    return False


@lru_cache(maxsize=1)
def _rough_words(line: str) -> set[str]:
    return set(line.replace(";", " ").replace("$(", " ").replace("|", " ").replace("&", " ").split())


def _is_roughly_in(word: str, line: str) -> bool:
    is_letter = len(word) == 2 and word[0] == "-"
    if is_letter:
        return re.search(rf" -[A-Za-z]*{re.escape(word[1])}", line) is not None
    return word in line


def _may_be_unquoted(line: str) -> bool:
    return re.search(r"/\[\w+\]|\?\w+=|=\*|echo ==", line) is not None


def _is_failing_check(action: Action) -> bool:
    from scars.traps.calls import main_commands

    is_alone = len(main_commands(line_of(action))) == 1
    output = output_of(action).lower()
    is_missed = "not found" in output or "no such file" in output or "exit code 127" in output
    return action.get("ok") is False and is_alone and len(output_lines(output)) > 1 and not is_missed
