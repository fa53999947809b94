"""Keeping what is captured or generated out of git."""

from __future__ import annotations

import os
import shutil
import subprocess

from scars.base import files
from scars.markdown.blocks import get_block, set_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

BLOCK = "ignore"
ALWAYS = ["/.cache/", "/.local/", ".*.scars-tmp"]
# Each kind of file by its pattern under memory/.
KINDS = {
    "events": "/events/*",
    "drafts": "/lessons/drafts/",
    "captured errors": "/lessons/errors/",
    "captured feature requests": "/lessons/feature-requests/",
    "daily logs": "/[0-9][0-9][0-9][0-9]*.md",
    "weekly digests": "/insights/",
    "the archive": "/archive/",
    ".abstract": "/.abstract",
    "SESSION-STATE.md": "/SESSION-STATE.md",
    "system-status.json": "/system-status.json",
}
PRIVATE_EVENTS = "/events/*-private.jsonl"
ARCHIVED_DRAFTS = "/archive/**/drafts/"


def git(ws: Workspace, *arguments: str) -> str | None:
    """Its output, or None outside a repository or without git."""
    if not shutil.which("git"):
        return None
    # The monitor is a command that a repository's own configuration could name.
    command = ["git", "-c", "core.fsmonitor=false", "-C", ws.root, *arguments]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    return None if done.returncode else os.fsdecode(done.stdout)


def may_be_committed(ws: Workspace, path: str) -> bool:
    return git(ws, "rev-parse", "--git-dir") is not None and git(ws, "check-ignore", "-q", "--", path) is None


def _tracked_kinds(ws: Workspace) -> list[str]:
    tracked = [kind for kind, pattern in KINDS.items() if git(ws, "ls-files", "--", f"memory{pattern}")]
    # Tracked daily logs are a backup, which must not end when a log moves to the archive.
    return [*tracked, "the archive"] if "daily logs" in tracked and "the archive" not in tracked else tracked


def ignore_captures(ws: Workspace, shared: bool) -> tuple[list[str], list[str]]:
    """Write the rules unless they are there, and return the kinds of file that they ignore and leave tracked."""
    path = ws.own(".gitignore")
    if (block := get_block(files.read_if_present(path) or "", BLOCK, "#")) is None:
        tracked = _tracked_kinds(ws)
        rules = [*ALWAYS, PRIVATE_EVENTS, ARCHIVED_DRAFTS, *(KINDS[kind] for kind in KINDS if kind not in tracked)]
    else:  # a clone's rules could have dropped what must never be committed
        rules = list(dict.fromkeys([*ALWAYS, PRIVATE_EVENTS, *block.split("\n")]))
    rules = [rule for rule in rules if not (shared and rule == KINDS["events"])]
    files.edit(path, lambda text: set_block(text, BLOCK, "\n".join(rules), "#"))
    return [kind for kind in KINDS if KINDS[kind] in rules], [kind for kind in KINDS if KINDS[kind] not in rules]
