"""Carrying a plan out."""

from __future__ import annotations

import os
import shlex
import subprocess
from contextlib import suppress

from scars import hosts
from scars.base import ScarsError, files
from scars.base.places import is_inside
from scars.setup.plan import Plan

COMMAND_SECONDS = 120


def register(plan: Plan) -> None:
    for change in plan.changes:
        # Through a link, since settings often live in a repository of dotfiles.
        files.edit(os.path.realpath(change.part.path), change.part.added_to)
    try:
        _run(plan.commands)
    except ScarsError:
        unregister(plan._replace(changes=[change for change in plan.changes if change.verb == "create"], commands=[]))
        raise  # with those files gone, the next run tries again


def unregister(plan: Plan) -> None:
    _run(plan.commands)
    for change in plan.changes:
        path = os.path.realpath(change.part.path)
        if change.verb == "take out of":
            files.edit(path, change.part.removed_from)
        else:
            files.remove(change.part.path)
            _remove_empty_folders(os.path.dirname(change.part.path), hosts.about(plan.host).home())


def _remove_empty_folders(folder: str, home: str) -> None:
    with suppress(OSError):  # one that is not empty
        while folder != home and is_inside(folder, home):
            os.rmdir(folder)
            folder = os.path.dirname(folder)


def _run(commands: list[list[str]]) -> None:
    for command in commands:
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=COMMAND_SECONDS, check=True)
        except (OSError, subprocess.SubprocessError) as error:
            raise ScarsError(f"`{shlex.join(command)}` failed ({error}); mend that and run this again") from None
