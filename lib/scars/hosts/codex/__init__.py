"""Codex."""

import os

TITLE = "Codex"
VARIABLES: tuple[str, ...] = ("CODEX_HOME",)


def home() -> str:
    return os.path.expanduser(os.environ.get("CODEX_HOME") or "~/.codex")


def is_present() -> bool:
    return os.path.isdir(home())
