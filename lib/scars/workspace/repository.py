"""Where a folder stands in git, read from git's own files: a hook has no time to run git."""

from __future__ import annotations

import os

from scars.base.files import read_clean
from scars.base.places import is_inside

STATE = "scars"
POINTER_BYTES = 1 << 20


class Repository:
    """One work tree, and the directory that it has in common with the repository's other work trees."""

    def __init__(self, top: str, common: str, *, linked: bool = False, vouched: bool = True) -> None:
        self.top = top
        self.common = common
        self.linked = linked  # made by `git worktree add`
        # False when only a pointer in the work tree ties the two together, which anyone could have written.
        self.vouched = vouched

    @property
    def main(self) -> str | None:
        """The main checkout of a linked worktree. A bare repository has none."""
        if not self.linked or os.path.basename(self.common) != ".git":
            return None
        return os.path.dirname(self.common)

    def prefix(self, folder: str) -> str:
        """The way from the top to a folder, with a slash at its end; "" for the top itself."""
        return f"{folder}/"[len(self.top.rstrip("/")) + 1 :].lstrip("/")

    def state_folder(self, root: str) -> str:
        """Where the workspace at `root` keeps its private state. No branch, `git clean` or `git add` reaches it."""
        name = self.prefix(root).rstrip("/").replace("%", "%25").replace("/", "%2F")
        return os.path.join(self.common, STATE, "in", name) if name else os.path.join(self.common, STATE)


def folders_up(folder: str) -> list[str]:
    """A real path and all above it, nearest first."""
    folders = [folder]
    while os.path.dirname(folders[-1]) != folders[-1]:
        folders.append(os.path.dirname(folders[-1]))
    return folders


def find_repository(folder: str) -> Repository | None:
    """Of a real path. None outside git, and behind a `.git` that is broken or forged."""
    for top in folders_up(folder):
        dot_git = os.path.join(top, ".git")
        if os.path.isfile(dot_git):
            return _behind_pointer(top)
        if _is_git_directory(dot_git):
            real = os.path.realpath(dot_git)
            return Repository(top, real, vouched=real == dot_git)
    return None


def _is_git_directory(path: str) -> bool:
    return os.path.lexists(os.path.join(path, "HEAD"))


def _follow(folder: str, name: str) -> str:
    """The path that one of git's pointer files holds."""
    target = read_clean(os.path.join(folder, name), POINTER_BYTES).removeprefix("gitdir:").strip()
    return os.path.realpath(os.path.join(folder, target))


def _behind_pointer(top: str) -> Repository | None:
    try:
        private = _follow(top, ".git")
        if not os.path.exists(os.path.join(private, "commondir")):
            return _kept_apart(top, private)
        common = _follow(private, "commondir")
        way_back = _follow(private, "gitdir")
    except (OSError, ValueError):
        return None
    # The repository must itself list this worktree: a forged pointer borrows nobody's memory.
    if is_inside(private, common) and way_back == os.path.join(top, ".git"):
        return Repository(top, common, linked=True)
    return None


def _kept_apart(top: str, directory: str) -> Repository | None:
    """A submodule, or a clone with --separate-git-dir. Another checkout's `.git` is neither."""
    if os.path.basename(directory) == ".git" or not _is_git_directory(directory):
        return None
    return Repository(top, directory, vouched=False)
