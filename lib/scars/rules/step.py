"""One thing that an action does, and the project's name for the file that it does it to."""

from __future__ import annotations

import os
from functools import lru_cache

from scars.base.places import is_inside
from scars.workspace.finding import in_main_checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command


class Step:
    """`kind` is the moment at which a rule sees it: run, edit, read or tool."""

    def __init__(self, kind: str, folder: str | None) -> None:
        self.kind = kind
        self.position = 0  # among the steps of its call
        self.folder = folder  # where it acts; None if the command line does not tell
        self.command: Command | None = None  # that runs, or that edits or reads the file
        self.branch: str | None = None  # that an earlier command of the same line switched to
        self.place = ""  # of the file, absolute
        self.path = ""  # of the file, relative to the project; absolute outside of it
        self.added = ""
        self.old = ""  # the text that `added` replaces
        self.whole = False  # `added` is the whole file
        self.created: bool | None = None
        self.removes = False
        self.captures = False  # the edit only keeps a program's output
        self.lines: list[int] = []  # the place in the file of each line of `added`, if a diff told

    def set_file(self, place: str, root: str) -> None:
        self.place = place
        self.path = project_path(place, root)


def project_path(place: str, root: str) -> str:
    """Relative to the project, also by way of a linked worktree or a symlink. Outside of it, `place` itself."""
    if not is_inside(place, root):
        folder, name = os.path.split(place)
        twin = os.path.join(_main_folder(folder, root), name)
        if not is_inside(twin, root):
            return place
        place = twin
    return place[len(root) :].lstrip("/")


@lru_cache(maxsize=1024)
def _main_folder(folder: str, root: str) -> str:
    return str(in_main_checkout({"cwd": folder}, root)["cwd"])
