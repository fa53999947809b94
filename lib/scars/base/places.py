"""The user's own folders, and paths that must stay inside a root."""

from __future__ import annotations

import os
import sys
from functools import cache

# Files of these names describe their folder.
NOT_LESSONS = ("readme.md", "template.md", "index.md", "memory.md")


def use_utf8_names() -> None:
    """File names and arguments mean the same under every locale. Python can choose that only as it starts."""
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _xdg(variable: str, default: str) -> str:
    base = os.environ.get(variable, "")
    return os.path.join(base if os.path.isabs(base) else os.path.expanduser(default), "scars")


@cache
def _real_path(path: str) -> str:
    return os.path.realpath(path)


def config_home() -> str:
    return _xdg("XDG_CONFIG_HOME", "~/.config")


def data_home() -> str:
    """Holds the personal lessons, and the list of workspaces that the user trusts."""
    return _real_path(_xdg("XDG_DATA_HOME", "~/.local/share"))


def expand(path: str) -> str:
    return os.path.expanduser(os.path.expandvars(path))


def is_in_git(relative: str) -> bool:
    """Git's own folder holds credentials, and names commands to run."""
    return "/.git/" in f"/{relative.lower()}/"


def is_inside(path: str, root: str) -> bool:
    """For two absolute, normalised paths."""
    return path == root or path.startswith(root.rstrip("/") + "/")
