"""Antigravity."""

import os

TITLE = "Antigravity"
VARIABLES: tuple[str, ...] = ()


def home() -> str:
    return os.path.expanduser("~/.gemini")


def is_present() -> bool:
    """It shares its folder with Gemini CLI."""
    return any(os.path.isdir(f"{home()}/antigravity{edition}") for edition in ("", "-cli", "-ide"))
