"""When two actions are the same mistake: the very same command, or the very same file."""

from __future__ import annotations

import os

from scars.language.words import runs
from scars.rules.shell.commands import command_key, commands, key_words, simple_commands, written_paths
from scars.rules.shell.looking import operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action

MAX_SCRIPT_CHARS = 20_000


def pattern_keys(action: Action, root: str = "") -> list[str]:
    """A key for each command that the action runs and each file that it writes."""
    keys: list[str] = []
    paths: list[str] = []
    if action.get("action") == "exec":
        text = action.get("text", "")[:MAX_SCRIPT_CHARS]
        keys = [f"command:{command_key(argv)}" for argv in simple_commands(text)]
        paths = written_paths(text)
    elif action.get("action") == "write" and action.get("target"):
        paths = [action["target"]]
    cwd = action.get("cwd") or root
    for path in paths:
        whole = os.path.normpath(os.path.join(cwd, path))
        keys += {f"file:{whole.removeprefix(base.rstrip('/') + '/') if base else whole}" for base in (cwd, root)}
    return keys


def family_key(argv: list[str]) -> str | None:
    """The same for `npm install -D zod` and `npm install -D vite`: all but what the subcommand is applied to."""
    words = key_words(argv)
    named = operands(words) if words else []
    switches = sorted(word for word in words if word.startswith("-"))
    return " ".join([f"family:{words[0]}", named[0], *switches, "…"]) if len(named) > 1 else None


def family_keys(action: Action) -> list[str]:
    text = action.get("text", "")[:MAX_SCRIPT_CHARS] if action.get("action") == "exec" else ""
    return [key for argv in simple_commands(text) if (key := family_key(argv))]


def _launchers(text: str) -> set[str]:
    """The words that keys leave out: `sudo`, `uv run`, a program's folder or older name."""
    found = commands(text[:MAX_SCRIPT_CHARS])
    words = " ".join(word for command in found for word in command.typed if word not in command.argv)
    return {word for word in runs(words) if len(word) > 1 and word not in ("run", "exec", "bin", "usr")}


def heeds(command: str, mistaken: str, correction: str) -> bool:
    """Whether the same command is now launched as the correction asked: without sudo, say, or through uv."""
    return not (_launchers(command) ^ _launchers(mistaken)).isdisjoint(runs(correction))
