"""The programs that call the hook. A host is a folder here, and its name in the list below.

`interfaces.py` says what the folder holds: `__init__.py` knows where the host lives, `payload.py` speaks its hook
protocol, `transcript.py` reads its sessions and `setup.py` says how to register with it.
"""

from __future__ import annotations

import sys

from scars.base import ScarsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from scars.base.records import Record, Settings
    from scars.hosts.interfaces import About, Store
    from scars.hosts.interfaces import Host as Host
    from scars.hosts.launch import Launch
    from scars.hosts.registration import Setup

AGENTS = ("claude", "codex", "openclaw", "kimi", "agy", "gemini", "opencode", "copilot", "cursor")
NAMES = (*AGENTS, "git", "manual")  # the last two have no sessions


def _module(name: str, part: str = "") -> ModuleType:
    if name not in NAMES:
        raise ScarsError(f"{name[:40]!r} is not a provider; choose from {', '.join(NAMES)}")
    path = f"{__name__}.{name}.{part}".rstrip(".")
    __import__(path)  # importlib would cost the hook a millisecond
    return sys.modules[path]


def about(name: str) -> About:
    return _module(name)


def load(name: str) -> Host:
    return _module(name, "payload")


def caller(name: str, payload: Record) -> Host | None:
    """The host that really sent this: some run another's hooks. None if it has our hook too, which then answers."""
    host = load(name)
    guest = host.guest(payload) if hasattr(host, "guest") else None
    if not guest:
        return host
    return None if _module(guest, "payload").has_own_hook(payload) else load(guest)


def store_of(name: str) -> Store:
    store: Store = _module(name, "transcript").STORE
    return store


def setup_of(name: str, launch: Launch, settings: Settings) -> Setup:
    setup: Setup = _module(name, "setup").setup(launch, settings)
    return setup


def problems_of(name: str, root: str) -> list[tuple[str, str]]:
    """What keeps the host from running hooks that are registered, each with its remedy."""
    module = _module(name, "setup")
    return list(module.problems(root)) if hasattr(module, "problems") else []
