"""OpenCode."""

import os

TITLE = "OpenCode"
VARIABLES: tuple[str, ...] = ()


def home() -> str:
    return os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "opencode")


def data_folder() -> str:
    return os.path.join(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"), "opencode")


def is_present() -> bool:
    return os.path.isdir(home()) or os.path.isdir(data_folder())
