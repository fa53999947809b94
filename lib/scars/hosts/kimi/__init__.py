"""Kimi Code."""

import os

TITLE = "Kimi Code"
VARIABLES: tuple[str, ...] = ("KIMI_CODE_HOME",)


def home() -> str:
    return os.path.expanduser(os.environ.get("KIMI_CODE_HOME") or "~/.kimi-code")


def is_present() -> bool:
    return os.path.isdir(home())
