"""Commands that only look, and so change nothing: ls, grep, git status, anything with --help."""

from __future__ import annotations

from itertools import pairwise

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
# Their first operand is a file or a name, even if it reads like a verb.
_NO_SUBCOMMANDS = """rm mv cp mkdir touch chmod chown rmdir ln tee kill pkill killall rsync scp truncate shred tar zip
dropdb createdb psql mysql sqlite3 pg_restore"""
# What follows these is a name: `npm run status` may do anything.
_TAKE_A_NAME = """run add install rm remove delete destroy uninstall upgrade checkout switch branch push merge rebase
reset restart start stop kill apply deploy commit"""
_GLOBAL_OPTIONS = ("-C", "-c", "-n", "--namespace", "--context", "--profile", "--filter", "--git-dir", "--work-tree")


def only_looks(argv: list[str]) -> bool:
    if not argv or is_plain_looker(argv) or asks_for_help(argv):
        return True
    if argv[0] in _NO_SUBCOMMANDS.split() or argv[:2] == ["go", "get"]:
        return False
    verbs = operands(argv)
    return _lists(argv, verbs) or _has_looking_verb(argv[0], verbs)


def asks_for_help(argv: list[str]) -> bool:
    return "--help" in argv or argv[1:] in (["--version"], ["-h"]) or argv[1:2] == ["help"]


def is_plain_looker(argv: list[str]) -> bool:
    """A program such as grep or echo, whose arguments are only mentions."""
    return argv[0] in _LOOKERS and not edits_in_place(argv) and "-delete" not in argv


def edits_in_place(argv: list[str]) -> bool:
    """`sed -i.bak`, `perl -0pi`, `yq --inplace`."""
    if argv[0] not in ("sed", "perl", "yq"):
        return False
    short = [word for word in argv[1:] if word.startswith("-") and not word.startswith(("--", "-M"))]
    return any("i" in word[:4] for word in short) or any(word.startswith("--in") for word in argv)


def operands(argv: list[str]) -> list[str]:
    """The words that are neither options nor the values of options that precede a subcommand."""
    found: list[str] = []
    for before, word in pairwise(argv):
        is_value = (before in _GLOBAL_OPTIONS and not found) or (before == "-f" and found == ["compose"])
        if not word.startswith("-") and not is_value:
            found.append(word)
    return found


def _lists(argv: list[str], verbs: list[str]) -> bool:
    if argv[0] == "git" and verbs in (["branch"], ["remote"], ["tag"], ["reflog"]):
        return {"-d", "-D", "-m", "-M", "--delete"}.isdisjoint(argv)
    if "-l" in argv and (argv[0] == "crontab" or verbs[:1] == ["tag"]):
        return True
    return not _LISTING_OPTIONS.isdisjoint(argv)


def _has_looking_verb(program: str, verbs: list[str]) -> bool:
    first, second = [*verbs, "", ""][:2]
    if first == "version":  # `npm version patch` is a release
        return not second
    if first.replace("_", "-").partition("-")[0] in ("list", "describe", "show"):
        return True
    if first.rpartition(":")[2] in _LOOKING_VERBS:
        return True
    if program == "aws":  # `aws ec2 describe-instances`
        second = second.partition("-")[0]
    return second in _LISTING_VERBS and first not in _TAKE_A_NAME.split()
