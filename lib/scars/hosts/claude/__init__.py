"""Claude Code."""

import os

TITLE = "Claude Code"
VARIABLES: tuple[str, ...] = ("CLAUDE_CONFIG_DIR",)


def home() -> str:
    return os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def is_present() -> bool:
    return os.path.isdir(home())
