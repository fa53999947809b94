"""Gemini CLI."""

import os

TITLE = "Gemini CLI"
VARIABLES: tuple[str, ...] = ("GEMINI_CLI_HOME",)


def home() -> str:
    return os.path.join(os.path.expanduser(os.environ.get("GEMINI_CLI_HOME") or "~"), ".gemini")


def is_present() -> bool:
    """It shares its folder with Antigravity."""
    return any(os.path.exists(os.path.join(home(), name)) for name in ("settings.json", "projects.json", "tmp"))
