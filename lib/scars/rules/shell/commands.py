"""The commands that a command line really runs, behind their wrappers, and one spelling for each."""

from __future__ import annotations

from itertools import takewhile

from scars.rules.shell.syntax import MAX_DEPTH, Command, input_text, parse
from scars.rules.shell.wrappers import KEYWORDS, SHELLS, is_assignment, program, wrapped

MAX_SCRIPTS_DEEP = 4  # `sh -c` within `sh -c`

_NOT_COMMANDS = ("fi", "done", "esac", "}", "{", "for", "case", "then", "do", "else", "function")
_FREE_TEXT = ("--message", "--title", "--body", "--description", "--notes", "--comment")
_HAVE_MESSAGES = ("git", "hg", "svn", "jj")
_M_IS_NO_MESSAGE = frozenset(("branch", "revert", "cherry-pick"))


def commands(text: str) -> list[Command]:
    """Each command that runs, with its wrappers moved from `argv` to `via`."""
    return [inner for command in parse(text) for inner in _unwrapped(command, 0)]


def _unwrapped(command: Command, depth: int) -> list[Command]:
    command.typed = list(command.argv)
    for _ in range(MAX_DEPTH):
        _take_off_assignments(command)
        if not command.argv:
            break
        typed_program = command.argv[0]
        command.argv[:1] = ["docker", "compose"] if typed_program == "docker-compose" else [program(typed_program)]
        wrapper, inner = wrapped(command.argv) or _fed_script(command) or (command.argv, None)
        if typed_program not in KEYWORDS:
            command.layers.append([typed_program, *wrapper[1 + (typed_program == "docker-compose") :]])
        if inner is None:
            break
        command.via += wrapper
        if isinstance(inner, str):
            return _run_as_script(inner, command, depth)
        command.argv = inner
    if command.argv and command.argv[0] in _NOT_COMMANDS:
        command.argv, command.layers = [], []
    return [command, *_run_by_find(command, depth)]


def _take_off_assignments(command: Command) -> None:
    assignments = list(takewhile(is_assignment, command.argv))
    command.via += assignments
    command.argv = command.argv[len(assignments) :]


def _fed_script(command: Command) -> tuple[list[str], str] | None:
    """`bash <<EOF` and `echo ... | ssh host`."""
    if command.argv[0] not in (*SHELLS, "ssh") or not (script := input_text(command)):
        return None
    if command.piped and not command.stdin:
        command.piped.prints_a_script = True
    command.stdin = ""
    return command.argv, script


def _run_as_script(script: str, outer: Command, depth: int) -> list[Command]:
    if depth >= MAX_SCRIPTS_DEEP:
        return []
    inside = []
    for command in parse(script):
        command.via = list(outer.via)
        command.layers = list(outer.layers)
        command.scope = (*outer.scope, id(outer), *command.scope)
        inside += _unwrapped(command, depth + 1)
    if inside:
        inside[-1].writes += outer.writes
        inside[-1].stdin = inside[-1].stdin or outer.stdin
    return inside


def _run_by_find(command: Command, depth: int) -> list[Command]:
    argv = command.argv
    if argv[:1] != ["find"] or depth >= MAX_SCRIPTS_DEEP:
        return []
    start = next((at + 1 for at, word in enumerate(argv) if word in ("-exec", "-execdir")), 0)
    if not start:
        return []
    inner = Command()
    inner.via = argv[:start]
    inner.argv = [word for word in argv[start:] if word not in (";", "+")]
    inner.scope = command.scope
    return _unwrapped(inner, depth + 1)


def simple_commands(text: str) -> list[list[str]]:
    """The argv of each command that really runs."""
    return [command.argv for command in commands(text) if command.argv]


def written_paths(text: str) -> list[str]:
    """The files that a command line puts something into, as it names them."""
    from scars.rules.shell.files import edits

    paths = (edit.path for command in commands(text) for edit in edits(command) if not edit.removes)
    return list(dict.fromkeys(paths))


def without_free_text(argv: list[str]) -> list[str]:
    """Without commit messages, titles and the like, and without the options that bring them."""
    has_messages = bool(argv) and argv[0] in _HAVE_MESSAGES and _M_IS_NO_MESSAGE.isdisjoint(argv)
    kept = []
    words = iter(argv)
    for word in words:
        if has_messages and _is_bundle(word) and word.endswith("m"):
            next(words, None)
            if word != "-m":  # the `-a` of `-am`
                kept.append(word[:-1])
        elif word in _FREE_TEXT or (argv[0] == "gh" and word in ("-t", "-b")):
            next(words, None)
        elif word.partition("=")[0] not in _FREE_TEXT:
            kept.append(word)
    return kept


def command_key(argv: list[str]) -> str:
    """One readable spelling for the very same command, however its switches are ordered or bundled."""
    import shlex

    return shlex.join(key_words(argv))


def key_words(argv: list[str]) -> list[str]:
    """Stored events hold fingerprints of these, so they must stay as they are."""
    argv = without_free_text(argv)
    if argv[:2] == ["git", "-C"]:
        argv = ["git", *argv[3:]]
    words: list[str] = []
    letters: set[str] = set()  # of the switches since the last other word
    for word in argv:
        if _is_bundle(word) and len(word) <= 4 and argv[0] != "find":
            letters.update(word[1:])
        elif word in ("--force", "--recursive"):
            letters.add(word[2])
        else:
            words += [*_switches(letters), word]
            letters = set()
    return words + _switches(letters)


def _is_bundle(word: str) -> bool:
    return word.startswith("-") and word[1:].isalpha()


def _switches(letters: set[str]) -> list[str]:
    return [f"-{letter}" for letter in sorted(letters, reverse=True)]
