"""Git's hooks. The lines of each may also be pasted into a hook that is there already."""

from __future__ import annotations

import os
from collections.abc import Iterator

from scars.base.files import read_clean
from scars.base.records import Settings
from scars.hosts.git import home, is_present
from scars.hosts.git.payload import git
from scars.hosts.launch import Launch, is_ours
from scars.hosts.registration import OwnFile, Setup

SCRIPT = """#!/bin/sh
# scars: shows the lessons that apply, and never blocks. It leaves the status and the input as it found them.
scars_status=$?
{lines}
(exit "$scars_status")
"""
PRE_COMMIT = "{{ {command}; }} </dev/null >&2"
# Git sends the refs only once, and the rest of the hook needs them too: without them Git LFS uploads nothing.
PRE_PUSH = """scars_refs=$(cat)
if [ -n "$scars_refs" ]; then
  printf '%s\\n' "$scars_refs" | {{ {command}; }} >&2
  exec <<SCARS_REFS
$scars_refs
SCARS_REFS
fi"""


def setup(launch: Launch, settings: Settings) -> Setup:
    parts = []
    for event, lines in (("pre-commit", PRE_COMMIT), ("pre-push", PRE_PUSH)):
        command = launch.if_installed("git", event).replace(" || true", ' "$@" || true')
        parts.append(OwnFile(os.path.join(home(), event), SCRIPT.format(lines=lines.format(command=command))))
    return Setup(parts)


def _lines_of(path: str) -> list[str]:
    lines = read_clean(path).splitlines() if os.path.isfile(path) else []
    return [line for line in lines if line.strip() and not line.lstrip().startswith("#")]


def problems(root: str) -> Iterator[tuple[str, str]]:
    if not is_present():
        return
    folders = git("-C", root, "rev-parse", "--git-common-dir", "--git-path", "hooks").stdout.splitlines()
    if len(folders) != 2:
        return
    usual = os.path.realpath(os.path.join(root, folders[0], "hooks"))
    used = os.path.realpath(os.path.join(root, folders[1]))
    for event in ("pre-commit", "pre-push"):
        path = os.path.join(used, event)
        lines = _lines_of(os.path.join(used, event))
        if not any(map(is_ours, lines)):
            if any(map(is_ours, _lines_of(os.path.join(usual, event)))):
                yield f"git never runs {usual}/{event}, since core.hooksPath is set", f"move its lines to {path}"
        elif len(lines) > 1 and "scars_status=$?" not in lines:  # the single line that 0.1.0 printed
            message = f"our line in {path} takes the input or hides the status of that hook's other commands"
            yield message, "replace it with the lines of `scars install-snippet --provider git`"
