"""Finding the workspace, and keeping every path inside it."""

from __future__ import annotations

import os
import time
from functools import lru_cache

from scars.base.clock import epoch
from scars.base.errors import ScarsError
from scars.base.files import read_clean
from scars.base.places import data_home, is_in_git, is_inside
from scars.workspace import trust
from scars.workspace.settings import load_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Action, Settings

MARKER = "memory-config.json"
HOOK_PATIENCE = 0.15  # the seconds that a hook waits for any lock


class Workspace:
    """A project's memory. `bare` is one that belongs to no project: it serves lessons and learns nothing."""

    def __init__(self, root: str, config: str | None = None, *, bare: bool = False) -> None:
        self.root = os.path.realpath(root)
        self.config = config
        self.bare = bare
        self.folder = "memory"  # the memory folder's name, relative to the root
        self.memory = self.path(self.folder)
        self.local = self.own(".local")
        self.known_writer, self.trusted = trust.look_up(self.root, self.local)
        # Set by the hook, as a time.monotonic() value: past it, nothing waits and slow work stops.
        self.deadline: float | None = None
        self.caches: dict[str, sqlite3.Connection] = {}
        self._loaded: tuple[Settings, list[str]] | None = None

    def path(self, *parts: str) -> str:
        """The real path of something in the workspace. Neither `..` nor a symlink can lead outside."""
        joined = os.path.join(self.root, *parts)
        if "\0" in joined or not is_inside(real := os.path.realpath(joined), self.root):
            raise ScarsError(f"{os.path.join(*parts)!r} leads outside the workspace {self.root}, so it is not used")
        if is_in_git(self.relative(real)):
            raise ScarsError(f"{os.path.join(*parts)!r} lies in git's own folder, so it is not used")
        return real

    def own(self, name: str) -> str:
        """Something in memory/ that only we write. As a symlink it would have us overwrite what it points at."""
        if os.path.islink(path := os.path.join(self.memory, name)):
            raise ScarsError(f"memory/{name} is a symlink, so it is not used; remove the link")
        return path

    def in_memory(self, *parts: str) -> str:
        """As `path`, for something in the memory folder."""
        return self.path(self.folder, *parts)

    @property
    def log_folder(self) -> str:
        return self.own("events")

    @property
    def cache_folder(self) -> str:
        return self.own(".cache")

    def relative(self, path: str) -> str:
        return path[len(self.root) :].lstrip("/") if is_inside(path, self.root) else path

    def memory_file(self) -> str:
        if os.path.isfile(os.path.join(self.root, "MEMORY.md")):
            return self.path("MEMORY.md")
        return self.in_memory("MEMORY.md")

    @property
    def writer(self) -> str:
        if self.known_writer is None:
            self.known_writer = trust.register(self.root, self.local, trusted=False)
        return self.known_writer

    @property
    def settings(self) -> Settings:
        return self._load()[0]

    @property
    def ignored_settings(self) -> list[str]:
        return self._load()[1]

    def _load(self) -> tuple[Settings, list[str]]:
        # Late, so that a broken settings file can still be reported in the log.
        self._loaded = self._loaded or load_settings(self.root, None if self.bare else self.path(MARKER), self.config)
        return self._loaded

    def now(self) -> float:
        return now()

    def out_of_time(self, needed: float = 0) -> bool:
        return self.deadline is not None and time.monotonic() + needed > self.deadline


def now() -> float:
    return epoch(fixed) if (fixed := os.environ.get("SCARS_NOW")) else time.time()


def find_root(start: str) -> str | None:
    """The nearest marked folder at or above `start`. A linked git worktree stands for its main checkout."""
    return next((folder for folder in _folders_up(start) if os.path.isfile(os.path.join(folder, MARKER))), None)


@lru_cache(1024)
def _main_folder(folder: str) -> str:
    return _folders_up(folder)[0]


def in_main_checkout(action: Action, root: str) -> Action:
    """With its paths as the workspace knows them, though it ran in a linked worktree or under a symlink."""
    cwd = action.get("cwd") or root
    if cwd == root or not cwd.startswith("/") or "\0" in cwd or (home := _main_folder(cwd)) == cwd:
        return action
    if not is_inside(home, root):
        return action
    moved = {"cwd": home}
    if action.get("target", "").startswith("/"):
        target = os.path.normpath(os.path.join(home, os.path.relpath(action["target"], cwd)))
        moved |= {"target": target} if is_inside(target, root) else {}
    return action | moved


def _folders_up(start: str) -> list[str]:
    """Nearest first, each after its twin in the main checkout."""
    folders = [os.path.realpath(start)]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    top = next((folder for folder in folders if os.path.exists(os.path.join(folder, ".git"))), None)
    main = top and _main_checkout(top)
    found = []
    for folder in folders:
        found += [main + folder[len(top) :], folder] if top and main and is_inside(folder, top) else [folder]
    return found


def _main_checkout(top: str) -> str | None:
    pointer = os.path.join(top, ".git")
    try:
        private = os.path.join(top, read_clean(pointer).removeprefix("gitdir:").strip())
        common = os.path.realpath(os.path.join(private, read_clean(os.path.join(private, "commondir")).strip()))
        back = os.path.join(private, read_clean(os.path.join(private, "gitdir")).strip())
    except (OSError, ValueError):  # an ordinary checkout, or a submodule
        return None
    # The main checkout must itself list this worktree: a forged pointer borrows nobody's memory.
    listed = is_inside(os.path.realpath(private), common) and os.path.realpath(back) == pointer
    return os.path.dirname(common) if listed and os.path.basename(common) == ".git" else None


def personal_workspace(config: str | None = None) -> Workspace:
    return Workspace(data_home(), config, bare=True)


def open_workspace(
    root: str | None = None,
    config: str | None = None,
    state_dir: str | None = None,
    *,
    cwd: str | None = None,
    for_hook: bool = False,
) -> Workspace:
    """The project's workspace, else the bare one that holds the personal lessons."""
    config = config or os.environ.get("SCARS_CONFIG") or None
    if root := root or os.environ.get("SCARS_ROOT"):
        if not os.path.isdir(root):
            raise ScarsError(f"the workspace {root} does not exist; check --root and $SCARS_ROOT, or run `scars init`")
        return Workspace(root, config)
    if found := find_root(cwd or os.getcwd()):
        workspace = Workspace(found, config)
        if workspace.trusted or not for_hook:
            return workspace
    return Workspace(state_dir, config, bare=True) if state_dir else personal_workspace(config)


def require_project(ws: Workspace) -> Workspace:
    if ws.bare:
        raise ScarsError(f"there is no {MARKER} here or above; run `scars init`, or name a workspace with --root")
    return ws
