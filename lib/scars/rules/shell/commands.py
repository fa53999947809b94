"""What a shell command really does: which programs run, which files they write, and whether they only look."""

from __future__ import annotations

from itertools import pairwise, takewhile

from scars.rules.shell.syntax import MAX_DEPTH, Command, parse
from scars.rules.shell.wrappers import KEYWORDS, SHELLS, is_assignment, program, wrapped

MAX_SCRIPTS_DEEP = 4  # `sh -c` within `sh -c`

_NOT_COMMANDS = ("fi", "done", "esac", "}", "{", "for", "case", "then", "do", "else", "function")
_LOOKING_PROGRAMS = """ls ll cat bat head tail less more grep egrep fgrep rg ag ack echo printf pwd cd pushd popd which
whereis type man tldr wc sort uniq cut tr diff cmp stat file tree du df ps pgrep whoami id date uname hostname printenv
uptime free dig nslookup lsof netstat ss env jq yq test [ [[ true false : sleep basename dirname realpath readlink find
fd sed awk nl column command history"""
_LOOKERS = frozenset(_LOOKING_PROGRAMS.split())
_LISTING_VERBS = ("list", "ls", "show", "view", "status", "logs", "ps", "describe", "get", "version")
_LOOKING_VERBS = (
    *_LISTING_VERBS,
    *("log", "diff", "info", "inspect", "help", "blame", "grep", "search", "top", "history", "explain"),
    *("why", "outdated", "ls-files", "rev-parse", "shortlog"),
)
_LISTING_OPTIONS = frozenset(("--list", "-list", "--describe", "--get", "--show"))
_NO_SUBCOMMANDS = """rm mv cp mkdir touch chmod chown rmdir ln tee kill pkill killall rsync scp truncate shred tar zip
dropdb createdb psql mysql sqlite3 pg_restore"""
_TAKE_A_NAME = """run add install rm remove delete destroy uninstall upgrade checkout switch branch push merge rebase
reset restart start stop kill apply deploy"""
_FREE_TEXT = ("--message", "--title", "--body", "--description", "--notes", "--comment")
_GLOBAL_OPTIONS = ("-C", "-c", "-n", "--namespace", "--context", "--profile", "--filter", "--git-dir", "--work-tree")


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


def input_text(command: Command) -> str:
    """The literal text that a command reads: a heredoc, or what `echo` or `cat <<` pipes into it."""
    return command.stdin or (printed_text(command.piped) if command.piped else "")


def printed_text(command: Command) -> str:
    return " ".join(command.argv[1:]) if command.argv[:1] in (["echo"], ["printf"]) else command.stdin


def simple_commands(text: str) -> list[list[str]]:
    """The argv of each command that really runs."""
    return [command.argv for command in commands(text) if command.argv]


def operands(argv: list[str]) -> list[str]:
    """The words that are neither options nor the values of options that precede a subcommand."""
    found: list[str] = []
    for before, word in pairwise(argv):
        is_value = (before in _GLOBAL_OPTIONS and not found) or (before == "-f" and found == ["compose"])
        if not word.startswith("-") and not is_value:
            found.append(word)
    return found


def edits_in_place(argv: list[str]) -> bool:
    flags = (w for w in argv[1:] if w.startswith("-"))
    return argv[0] in ("sed", "perl", "yq") and any(w.startswith("--in") or "i" in w[:4].split("--")[0] for w in flags)


def asks_for_help(argv: list[str]) -> bool:
    return "--help" in argv or argv[1:] in (["--version"], ["-h"]) or argv[1:2] == ["help"]


def is_plain_looker(argv: list[str]) -> bool:
    """A program such as grep or echo, whose arguments are only mentions."""
    return argv[0] in _LOOKERS and not edits_in_place(argv) and "-delete" not in argv


def only_looks(argv: list[str]) -> bool:
    """Whether a command changes nothing: ls, grep, git status, anything with --help."""
    if not argv or is_plain_looker(argv) or asks_for_help(argv):
        return True
    if argv[0] in _NO_SUBCOMMANDS.split() or argv[:2] == ["go", "get"]:
        return False
    verbs = operands(argv)
    if argv[0] == "git" and verbs in (["branch"], ["remote"], ["tag"], ["reflog"]):
        return True
    if not _LISTING_OPTIONS.isdisjoint(argv) or ("-l" in argv and (argv[0] == "crontab" or verbs[:1] == ["tag"])):
        return True
    first, second = [*verbs, "", ""][:2]
    if first == "version":  # `npm version patch` is a release
        return not second
    if first.replace("_", "-").partition("-")[0] in ("list", "describe", "show"):
        return True
    second = second.partition("-")[0] if argv[0] == "aws" else second
    return first.rpartition(":")[2] in _LOOKING_VERBS or (
        second in _LISTING_VERBS and first not in _TAKE_A_NAME.split()
    )


def without_free_text(argv: list[str]) -> list[str]:
    """Without commit messages, titles and the like, and without the options that bring them."""
    kept, skip = [], False
    has_messages = argv[:1] in (["git"], ["hg"], ["svn"], ["jj"]) and {"branch", "revert", "cherry-pick"}.isdisjoint(
        argv
    )
    for word in argv:
        short = has_messages and word[:1] == "-" and word[1:].isalpha() and word[-1] == "m"
        if skip:
            skip = False
        elif short or word in _FREE_TEXT or (argv[0] == "gh" and word in ("-t", "-b")):
            skip = True
            kept += [word[:-1]] if short and len(word) > 2 else []
        elif word.partition("=")[0] not in _FREE_TEXT:
            kept.append(word)
    return kept


def command_key(argv: list[str]) -> str:
    """One readable spelling for the very same command, however its switches are ordered or bundled."""
    import shlex

    return shlex.join(key_words(argv))


def key_words(argv: list[str]) -> list[str]:
    words: list[str] = []
    argv = without_free_text(argv)
    if argv[:2] == ["git", "-C"]:
        argv = ["git", *argv[3:]]
    letters: set[str] = set()
    for word in [*argv, None]:
        if word and word[0] == "-" and word[1:].isalpha() and len(word) <= 4 and argv[0] != "find":
            letters.update(word[1:])
        elif word in ("--force", "--recursive"):
            letters.add(word[2])
        else:
            words += [f"-{letter}" for letter in sorted(letters, reverse=True)] + ([] if word is None else [word])
            letters = set()
    return words


def files_written(command: Command) -> list[str]:
    argv = command.argv
    paths = [word for word in argv[1:] if word and not word.startswith("-")]
    if argv and edits_in_place(argv):
        scripts = {word for before, word in pairwise(argv) if before == "-e"}
        return command.writes + ([path for path in paths if path not in scripts] if scripts else paths[1:])
    if argv[:1] in (["tee"], ["touch"], ["sponge"], ["vi"], ["vim"], ["nano"]):
        return command.writes + [path for path in paths if not path.startswith("/dev/")]
    return command.writes + (paths[1:][-1:] if argv[:1] in (["cp"], ["mv"]) else [])


def written_paths(text: str) -> list[str]:
    """The files that a command line writes by a redirect, `sed -i`, `tee`, `cp` or `mv`."""
    return list(dict.fromkeys(path for command in commands(text) for path in files_written(command)))
