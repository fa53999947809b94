"""Moving the private state from the memory folder into git's directory.

Version 0.1 kept it in the work tree, and so does a workspace that `git init` reaches only later. Every step can be
repeated and the token of trust moves last, so after a kill the next call does the rest.
"""

from __future__ import annotations

import fcntl
import os
import re
import shutil

from scars.base import files
from scars.base.places import is_inside
from scars.workspace import outbox, trust
from scars.workspace.finding import IN_PLACE
from scars.workspace.git import git, tracked_files
from scars.workspace.ignoring import exclude_captures
from scars.workspace.repository import find_repository, folders_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

MERGE_RULES = re.compile(r"\n?# scars:begin merging .*?# scars:end merging [^\n]*\n", re.DOTALL)


def migrate_if_ours(ws: Workspace) -> None:
    """A stranger's clone may bring a `.local` too. It is left alone."""
    writer, _ = trust.look_up(ws.root, ws.own(".local"), follows_moves=True)
    if writer:
        try:
            migrate(ws, writer)
        except OSError:  # git's directory is read-only, as in a sandbox: this call works on the state where it is
            ws.state = None
    ws.look_up_trust()  # also with no writer, since another process may just have moved it


def migrate(ws: Workspace, writer: str) -> None:
    os.makedirs(ws.local, 0o700, exist_ok=True)
    lock = os.open(ws.local, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if os.path.exists(os.path.join(ws.local, trust.TOKEN + writer)):  # another process was quicker
            return
        exclude_captures(ws)
        _move_log(ws, writer)
        _unregister_merge_driver(ws)
        _remove_untracked(ws, ws.own(".cache"))
        outbox.make_key()
        trust.add_token(ws.local, writer)
        files.sync(ws.local)
        _remove_untracked(ws, ws.own(".local"))
    finally:
        os.close(lock)


def adopt_earlier_state(ws: Workspace) -> None:
    """For a workspace that moved within its repository, or that became a repository within another."""
    writer = (files.read_if_present(ws.own(IN_PLACE)) or "").strip()
    around = [find_repository(folder) for folder in folders_up(ws.root)]
    for root in trust.roots_of(writer):
        if root != ws.root and os.path.exists(root):  # then this is a copy
            continue
        states = {each.state_folder(root) for each in around if each and is_inside(root, each.top)} - {ws.state}
        for state in states:
            if ws.state and os.path.isfile(os.path.join(state, "local", trust.TOKEN + writer)):
                _move_state(state, ws.state)
                return


def _move_state(old: str, new: str) -> None:
    for name in ("events", "local"):
        os.makedirs(os.path.join(new, name), 0o700, exist_ok=True)
        for entry in list(os.scandir(os.path.join(old, name))):
            _bring_over(entry.path, os.path.join(new, name, entry.name), keep=False)
        os.rmdir(os.path.join(old, name))
    shutil.rmtree(os.path.join(old, "cache"), ignore_errors=True)


def _move_log(ws: Workspace, writer: str) -> None:
    """A tracked file stays, since a hook never changes one. If it is our own, the log gets a copy."""
    folder = ws.own("events")
    if not os.path.isdir(folder):
        return
    os.makedirs(ws.log_folder, 0o700, exist_ok=True)
    tracked = tracked_files(ws, folder)
    git_answers = git(ws, "rev-parse", "--git-dir") is not None
    for entry in list(os.scandir(folder)):
        if not entry.name.endswith(".jsonl") or not entry.is_file(follow_symlinks=False):
            continue
        is_private = entry.name.endswith("-private.jsonl")
        stays = ws.relative(entry.path) in tracked or not (git_answers or is_private)
        if writer in entry.name or (is_private and not stays):
            _bring_over(entry.path, os.path.join(ws.log_folder, entry.name), keep=stays)
    files.sync(ws.log_folder)
    if not os.listdir(folder):
        os.rmdir(folder)


def _bring_over(source: str, target: str, *, keep: bool) -> None:
    same_disk = os.stat(source).st_dev == os.stat(os.path.dirname(target)).st_dev
    if same_disk and not keep and not os.path.exists(target):
        os.rename(source, target)
        return
    # A target is what an interrupted attempt left: the same lines, less any that a sandboxed command added since.
    lines = dict.fromkeys(line for path in (target, source) if os.path.exists(path) for line in _lines(path))
    files.overwrite(target, lines)
    if not keep:
        files.remove(source)


def _lines(path: str) -> list[bytes]:
    with open(path, "rb") as file:
        return [line.rstrip(b"\n") + b"\n" for line in file]


def _unregister_merge_driver(ws: Workspace) -> None:
    """Version 0.1 had git call `scars merge-file`, which is gone."""
    git(ws, "config", "--local", "--remove-section", "merge.scars")
    path = os.path.join(ws.repository.common, "info", "attributes") if ws.repository else ""
    if os.path.isfile(path) and not os.path.islink(path):
        files.edit(path, lambda text: MERGE_RULES.sub("", text))


def _remove_untracked(ws: Workspace, folder: str) -> None:
    if not tracked_files(ws, folder):
        shutil.rmtree(folder, ignore_errors=True)
