"""Cursor."""

import os

TITLE = "Cursor"
VARIABLES: tuple[str, ...] = ()


def home() -> str:
    return os.path.expanduser("~/.cursor")


def is_present() -> bool:
    return os.path.isdir(home())
