"""Questions that only git itself can answer, and who may change a file that it tracks."""

from __future__ import annotations

import os

from scars.base import files
from scars.markdown.blocks import get_block
from scars.workspace.finding import IN_PLACE, MARKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

IGNORE_BLOCK = "ignore"
ALL_EVENTS = "/events/*"
# In a work tree's git directory while git waits for the person to go on.
UNDER_WAY = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "BISECT_LOG", "rebase-merge", "rebase-apply")


def git(ws: Workspace, *arguments: str) -> str | None:
    """Its output, or None if it fails, as it does outside a repository."""
    import subprocess

    # The monitor is a command that a repository's own configuration could name.
    command = ["git", "-c", "core.fsmonitor=false", "-C", ws.root, *arguments]
    # Inside one of git's hooks these name the caller's work tree and index, which need not be the workspace's.
    callers = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
    environment = {name: value for name, value in os.environ.items() if name not in callers}
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, env=environment)
    except FileNotFoundError:  # git is not installed
        return None
    return None if done.returncode else os.fsdecode(done.stdout)


def tracked_files(ws: Workspace, *paths: str) -> set[str]:
    """Those at or below these paths, relative to the root."""
    if ws.repository is None:
        return set()
    listing = git(ws, "--literal-pathspecs", "ls-files", "-z", "--", *map(ws.relative, paths)) or ""
    return set(listing.split("\0")) - {""}


def is_tracked(ws: Workspace, path: str) -> bool:
    return bool(tracked_files(ws, path))


def may_be_committed(ws: Workspace, path: str) -> bool:
    """Whether `git add -A` would stage it: it is tracked, or no rule ignores it."""
    if ws.repository is None or git(ws, "check-ignore", "-q", "--", path) is not None:
        return False
    return git(ws, "rev-parse", "--git-dir") is not None


def is_stashed(ws: Workspace) -> bool:
    """After `git stash --all`, files of ours in their places would make `git stash pop` fail."""
    mark = os.path.join(ws.memory, IN_PLACE)
    if ws.repository is None or os.path.exists(mark):
        return False
    return bool(git(ws, "ls-tree", "refs/stash^3", "--", mark))


def _is_mid_operation(ws: Workspace) -> bool:
    """An edit of ours would stop a rebase or a bisection, or slip into a merge's commit."""
    directory = (git(ws, "rev-parse", "--absolute-git-dir") or "").removesuffix("\n")
    return bool(directory) and any(os.path.exists(os.path.join(directory, name)) for name in UNDER_WAY)


def is_shared(ws: Workspace) -> bool:
    """Whether someone ran `init --shared`. The rules that it leaves reach every clone."""
    rules = get_block(files.read_if_present(ws.own(".gitignore")) or "", IGNORE_BLOCK, "#")
    return rules is not None and ALL_EVENTS not in rules.split("\n")


def has_team(ws: Workspace) -> bool:
    """Whether commits may come from elsewhere, and so meet a change that nobody here made on purpose."""
    return ws.repository is not None and (is_shared(ws) or bool(git(ws, "remote")))


def is_unattended(ws: Workspace) -> bool:
    return ws.deadline is not None or "SCARS_JOB" in os.environ


def spares_tracked_files(ws: Workspace) -> bool:
    """A hook always does, and a job does in a team's repository. A command that was typed does not."""
    if ws.repository is None or not is_unattended(ws):
        return False
    if ws.deadline is not None or "SCARS_FROM_HOOK" in os.environ:
        return True
    if not os.path.exists(os.path.join(ws.root, MARKER)):  # a new file here would block the way back to the branch
        return True
    if _is_mid_operation(ws):
        return True
    return has_team(ws) and not ws.settings["memory"]["jobs_edit_tracked_files"]


def may_change(ws: Workspace, path: str) -> bool:
    return not (spares_tracked_files(ws) and is_tracked(ws, path))
