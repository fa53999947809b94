"""What a host's folder must offer. Import this only under TYPE_CHECKING: `typing` costs the hook 4 ms.

Three of its files are described below. The fourth, `setup.py`, has `setup(launch, settings) -> registration.Setup`,
and may have `problems(root)`: what keeps the host from running its hooks, each with its remedy.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NotRequired, Protocol, TypedDict

from scars.base.records import Action, Call, Record, Reply


class About(Protocol):
    """The folder's `__init__.py`."""

    TITLE: str
    VARIABLES: tuple[str, ...]  # those of the environment that move its files

    def home(self) -> str: ...

    def is_present(self) -> bool: ...


class Host(Protocol):
    """The folder's `payload.py`."""

    NAME: str
    ADVISES: tuple[str, ...]  # the phases in which a note reaches the model
    NOTIFIES: tuple[str, ...]  # the phases in which a notice reaches the person
    PAUSES: bool
    ASKS: bool  # it can let the person decide on a call; elsewhere `ask` is sent as a pause
    SENDS_BACK: bool  # it can make the agent go on at the end of a turn
    ENDS_TURNS: bool  # False when its stop event may never come

    def parse(self, payload: Record, event: str | None) -> Call: ...

    def reply(self, call: Call, reply: Reply) -> str: ...

    def is_sibling(self, call: Call, paused_action_id: str, paused_at: float = 0) -> bool:
        """Whether this call was surely sent before the model could read why the other was paused."""

    # Optional: `guest(payload)` names another host that has run this one's hook, and that host's
    # `has_own_hook(payload)` says whether it will call us by itself too.


class Head(TypedDict):
    """A stored session: the fields that all of its actions share."""

    session: str
    host: str
    cwd: NotRequired[str]  # where it started
    branch: NotRequired[str]
    agent: NotRequired[str]
    automated: NotRequired[bool]
    in_group: NotRequired[bool]  # a chat in which others write too
    ts: NotRequired[str]  # only where the rows have no times of their own
    inherited: NotRequired[str | int]  # a fork begins with a copy of another session; this is where the copy ends


class Store(Protocol):
    """`STORE` in the folder's `transcript.py`: a JsonlStore or a DatabaseStore."""

    def paths(self, session: str = "*") -> list[str]:
        """The files that may hold this session."""

    def paths_of(self, call: Call) -> list[str]:
        """The files that hold the calling session and its subagents."""

    def heads(self, path: str, since: float = 0, session: str | None = None) -> list[Head]:
        """The file's sessions that changed after `since`, oldest first; none if another host wrote it."""

    def read(self, path: str, head: Head, since: float = 0) -> Iterable[Action]:
        """All that came after `since`, with the turn before it."""

    def endings(self, path: str, head: Head) -> Iterator[list[Action]]:
        """The session's last actions: first a few, then ever more, and in the end all."""
