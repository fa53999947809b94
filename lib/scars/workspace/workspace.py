"""A workspace: where its files and its private state lie, with every path kept inside it."""

from __future__ import annotations

import os
import time

from scars.base import ScarsError
from scars.base.clock import epoch
from scars.base.files import read_if_present
from scars.base.places import data_home, is_in_git, is_inside
from scars.workspace import trust
from scars.workspace.finding import MARKER, is_another_project, roots_above
from scars.workspace.repository import find_repository
from scars.workspace.settings import DEFAULT_FOLDER, checked_folder, load_settings, named_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

    from scars.base.records import Settings

HOOK_PATIENCE = 0.15  # the seconds that a hook waits for any lock
KEPT = "kept"  # in the private state: the drafts and captures that every work tree should have
FOLDER_NAME = "folder-name"  # in the private state: the memory folder, for branches that lack the marker


class Workspace:
    """A project's memory. `bare` is one that belongs to no project: it serves lessons and learns nothing."""

    def __init__(self, root: str, config: str | None = None, *, bare: bool = False) -> None:
        self.root = os.path.realpath(root)
        self.config = config
        self.bare = bare
        self.repository = None if bare else find_repository(self.root)
        # The private state's folder in git's directory. With None, that state lies in the memory folder.
        self.state = self.repository.state_folder(self.root) if self.repository else None
        self.folder = self._memory_folder()  # relative to the root
        self.memory = self.path(self.folder)
        # For a session of another project, or of a workspace inside this one: lessons apply, and nothing else does.
        self.visiting = False
        # Set by the hook, as a time.monotonic() value: past it, nothing waits and slow work stops.
        self.deadline: float | None = None
        self.caches: dict[str, sqlite3.Connection] = {}
        self.caught_up: sqlite3.Connection | None = None  # the log's cache, once a hook has found nothing unread
        self._loaded: tuple[Settings, list[str]] | None = None
        # In this order, since another process may be moving the state just now.
        may_be_unmigrated = self.state and os.path.isdir(os.path.join(self.memory, ".local"))
        self.look_up_trust()
        if may_be_unmigrated and self.known_writer is None:
            from scars.workspace.migration import migrate_if_ours

            migrate_if_ours(self)

    def _memory_folder(self) -> str:
        if self.bare:
            return DEFAULT_FOLDER
        named = named_folder(self.path(MARKER))
        if named is None and self.state:
            named = read_if_present(os.path.join(self.local, FOLDER_NAME))
        return checked_folder(named or DEFAULT_FOLDER)

    def look_up_trust(self) -> None:
        # Behind a pointer that anyone could have written, the token may well be another checkout's.
        follows_moves = not (self.state and self.repository) or self.repository.vouched
        self.known_writer, self.trusted = trust.look_up(self.root, self.local, follows_moves=follows_moves)

    def path(self, *parts: str) -> str:
        """The real path of something in the workspace. Neither `..` nor a symlink can lead outside."""
        joined = os.path.join(self.root, *parts)
        real = "" if "\0" in joined else os.path.realpath(joined)
        if not is_inside(real, self.root):
            raise ScarsError(f"{os.path.join(*parts)!r} leads outside the workspace {self.root}, so it is not used")
        if is_in_git(self.relative(real)):
            raise ScarsError(f"{os.path.join(*parts)!r} lies in git's own folder, so it is not used")
        return real

    def in_memory(self, *parts: str) -> str:
        """As `path`, for something in the memory folder."""
        return self.path(self.folder, *parts)

    def own(self, name: str) -> str:
        """Something in the memory folder that only we write."""
        return self._unlinked(os.path.join(self.memory, name), self.memory)

    def _private(self, in_git: str, in_memory: str) -> str:
        if self.state and self.repository:
            return self._unlinked(os.path.join(self.state, in_git), self.repository.common)
        return self.own(in_memory)

    def _unlinked(self, path: str, below: str) -> str:
        """A symlink would have us overwrite what it points at. An unpacked archive can bring one even in `.git`."""
        part = path
        while len(part) > len(below):
            if os.path.islink(part):
                raise ScarsError(f"{self.relative(part)} is a symlink, so it is not used; remove the link")
            part = os.path.dirname(part)
        return path

    @property
    def log_folder(self) -> str:
        return self._private("events", "events")

    @property
    def cache_folder(self) -> str:
        return self._private("cache", ".cache")

    @property
    def local(self) -> str:
        """Locks, the token of trust and other small private files."""
        return self._private("local", ".local")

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
    fixed = os.environ.get("SCARS_NOW")
    return epoch(fixed) if fixed else time.time()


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
    """The nearest workspace, for a hook the nearest trusted one; else the bare one that holds the personal lessons."""
    config = config or os.environ.get("SCARS_CONFIG") or None
    root = root or os.environ.get("SCARS_ROOT")
    if root:
        if not os.path.isdir(root):
            raise ScarsError(f"the workspace {root} does not exist; check --root and $SCARS_ROOT, or run `scars init`")
        return Workspace(root, config)
    cwd = cwd or os.getcwd()
    for found in roots_above(cwd):
        try:
            ws = Workspace(found, config)
        except ScarsError:
            if for_hook:  # the person is told, and the lessons of a workspace around it still apply
                continue
            raise
        if ws.trusted or not for_hook:
            ws.visiting = for_hook and is_another_project(cwd, ws.root)
            return ws
    return Workspace(state_dir, config, bare=True) if state_dir else personal_workspace(config)


def require_project(ws: Workspace) -> Workspace:
    if ws.bare:
        raise ScarsError(f"there is no {MARKER} here or above; run `scars init`, or name a workspace with --root")
    return ws
