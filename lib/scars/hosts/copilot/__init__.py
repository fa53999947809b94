"""Copilot CLI."""

import os

TITLE = "Copilot CLI"
VARIABLES: tuple[str, ...] = ("COPILOT_HOME",)


def home() -> str:
    return os.path.expanduser(os.environ.get("COPILOT_HOME") or "~/.copilot")


def is_present() -> bool:
    return os.path.isdir(home())
