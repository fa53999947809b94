"""Whether a call that worked is the one that failed, done another way. In doubt it is not: a wrong fix does harm."""

from __future__ import annotations

import re
import shlex
from typing import TYPE_CHECKING, NamedTuple

from scars.rules.as_typed import fits_words, imports, typed_commands
from scars.rules.shell.commands import simple_commands, written_paths
from scars.rules.shell.looking import asks_for_help, operands
from scars.rules.shell.programs import is_check
from scars.rules.shell.wrappers import is_assignment, program, wrapped
from scars.traps.calls import head, is_plain, main_commands
from scars.traps.harm import adds_harm, all_words
from scars.traps.output import says
from scars.traps.relaunch import is_relaunch
from scars.traps.sighting import has_worked, line_of, output_of
from scars.traps.trap import Found, Trap

if TYPE_CHECKING:
    from scars.base.records import Action

MAX_WHOLE_CHARS = 50
# The kinds of trap whose title does not say what to do.
FIXABLE = ("program", "flag", "refused", "value", "subcommand", "module", "managed", "input", "failure")
_NAMES_A_PLACE = ("PATH", "CACHE", "CACHE_DIR", "CACHE_HOME", "TMPDIR", "JAVA_HOME")


class Fix(NamedTuple):
    text: str  # short, and of the agent's own words
    added: str = ""  # the option, variable or `cd` that is all the difference


def fixed(found: Found, failed: Action, action: Action) -> tuple[Trap, str] | None:
    """If `action` is the fix: the trap, which may be known better now, and the words to offer in its place."""
    if not has_worked(action) or action.get("action") != failed.get("action"):
        return None
    if action.get("action") != "exec":
        fix = _tool_fix(found, action)
    elif found.trap.kind != "failure" or _is_proof(failed, action):
        fix = _command_fix(found, line_of(failed), line_of(action), output_of(failed))
    else:
        return None
    if fix is None or "`" in fix.text:
        return None
    if found.trap.kind != "failure":
        return found.trap, fix.text
    if fix.text.startswith(("cd /", "cd ~", "cd ..")):
        return Trap("folder", "cd"), ""  # the command was right, and the shell had been left elsewhere
    if fix.added:
        return found.trap._replace(unless=fix.added), fix.text
    return Trap("launcher", found.trap.call), fix.text


def _is_proof(failed: Action, action: Action) -> bool:
    """With nothing named, it takes a lone command that passes in full view, after an error that does not just pass."""
    line = line_of(action)
    commands = [words for words in main_commands(line) if words[0] not in ("source", ".")]
    if len(commands) != 1 or written_paths(line) != written_paths(line_of(failed)):
        return False
    is_hidden = "|" in line and says(output_of(action), "telling")
    return not is_hidden and not says(output_of(failed), "passing")


def _tool_fix(found: Found, action: Action) -> Fix | None:
    """The same tool with a fuller name: `git-tools:commit` for `commit`."""
    given = action.get("input")
    if found.trap.kind != "input" or action.get("tool") != found.trap.call or not isinstance(given, dict):
        return None
    names = (value for value in given.values() if isinstance(value, str) and is_plain(value))
    return next((Fix(name) for name in names if name.endswith(f":{found.trap.name}")), None)


def _command_fix(found: Found, failed_line: str, line: str, error: str) -> Fix | None:
    kind, failed = found.trap.kind, found.words
    if not failed or adds_harm(failed_line, line) or any(map(asks_for_help, main_commands(line))):
        return None
    if activation := _activation(failed, failed_line, line):
        return activation
    for words in typed_commands(line):
        if kind in ("flag", "refused", "value") and (fix := _other_option(found, words, failed_line, line)):
            return fix
        if kind == "subcommand" and words != failed and _letters(words) == _letters(failed):
            return Fix(_shown(words))  # `db_migrate` for `db:migrate`
        if kind == "module" and imports(found.trap.name, line) and (fix := _other_interpreter(failed, words)):
            return fix
        if kind in ("program", "subcommand", "managed", "failure") and is_relaunch(failed, words):
            return Fix(_shown(words))
    return _with_more(failed, failed_line, line, error) if kind == "failure" else None


def _activation(failed: list[str], failed_line: str, line: str) -> Fix | None:
    """The very same command, after a virtual environment was entered."""
    commands = typed_commands(line)
    scripts = [words[1] for words in commands if words[0] in ("source", ".") and len(words) == 2]
    script = next((each for each in scripts if each.endswith("/activate") and each not in failed_line), "")
    return Fix(f"source {script} && {_shown(failed)}") if is_plain(script) and failed in commands else None


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalnum, "".join(words)))


def _other_option(found: Found, words: list[str], failed_line: str, line: str) -> Fix | None:
    """The same command on the same things, with one other option or field."""
    opening = head(found.words)
    if words[: len(opening)] != opening or fits_words(found.trap.call.split(), words):
        return None
    if found.trap.kind == "value":
        fields = {field for word in words if "," in word for field in word.split(",")}
        fields -= set(",".join(found.words).split(","))
        near = [field for field in fields if found.trap.name.lower() in field.lower() and is_plain(field)]
        return Fix(near[0]) if len(near) == 1 else None
    new = [word for word in words if word.startswith("-") and word not in found.words]
    if is_check(words) and found.trap.kind == "flag":  # its options have little to do with each other
        new = [word for word in new if word[:6] == found.trap.call.split()[-1][:6]]
    same_things = set(operands(found.words)) <= all_words(line) and set(operands(words)) <= all_words(failed_line)
    return Fix(" ".join([*opening, *new])) if len(new) == 1 and is_plain(new[0]) and same_things else None


def _other_interpreter(failed: list[str], words: list[str]) -> Fix | None:
    """`.venv/bin/python` or `uv run --with pyyaml python`, from a command that runs inline code."""
    at = next((at for at, word in enumerate(words) if program(word) == program(failed[0])), None)
    if at is None or words[0] == failed[0] or words[0] in ("ssh", "docker", "timeout", "time"):
        return None
    launch = words[: at + 1]
    is_launched = at == 0 or wrapped(words) is not None
    return Fix(" ".join(launch)) if is_launched and all(map(is_plain, launch)) else None


def _with_more(failed: list[str], failed_line: str, line: str, error: str) -> Fix | None:
    """The very same command in another folder, or with the option or variable that its error asked for.

    No list knows what every option does. One that nobody asked for may change the aim: `--prod`, `--mirror`.
    """
    commands = main_commands(line)
    if len(commands) != 1 or commands[0][: len(head(failed))] != head(failed) or not set(failed) <= set(commands[0]):
        return None
    words, before = commands[0], all_words(failed_line)
    more = [word for word in words if word not in failed]
    variables = sorted(word for word in all_words(line) - before if is_assignment(word))
    is_option = 0 < len(more) <= 2 and more[0].startswith("-") and all(map(is_plain, more))
    is_option = is_option and _is_asked_for(more[0], error)
    runs_a_check = any(map(is_check, [words, *simple_commands(line)]))  # also behind `npx`
    if is_option and not variables and not runs_a_check:  # an option makes a check pass by checking less
        return Fix(" ".join([*head(words), *more]), more[0].partition("=")[0])
    if words != failed:
        return None
    if len(variables) == 1 and is_plain(variables[0]) and _is_needed(variables[0], error):
        return Fix(f"{variables[0]} {_shown(words)}", variables[0].partition("=")[0])
    first = typed_commands(line)[0]
    if first[0] == "cd" and len(first) == 2 and "cd" not in before and is_plain(first[1]):
        return Fix(f"cd {first[1]} && {_shown(words)}", "cd")
    return None


def _is_asked_for(switch: str, error: str) -> bool:
    name = switch.partition("=")[0]
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", error) is not None


def _is_needed(assignment: str, error: str) -> bool:
    """The error names the variable, or it only says where things are on this machine."""
    name, _, value = assignment.partition("=")
    return bool(value) and (_is_asked_for(name, error) or name.endswith(_NAMES_A_PLACE))


def _shown(words: list[str]) -> str:
    """A long command is cut before its files and messages."""
    if len(whole := shlex.join(words)) <= MAX_WHOLE_CHARS:
        return whole
    kept = words[:1]
    for word in words[1:5]:
        if not is_plain(word) or "/" in word or "." in word:
            break
        kept.append(word)
    return shlex.join(kept) + " …" * (len(kept) < len(words))
