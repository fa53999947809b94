"""The programs that call the hook. Each module here turns one host's payload into a Call, and text into its reply."""

from __future__ import annotations

import sys

from scars.base.errors import ScarsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from scars.base.records import Call, Record, Reply

    class Host(Protocol):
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


NAMES = ("claude", "codex", "kimi", "agy", "openclaw", "git", "manual")


def load(name: str) -> Host:
    if name not in NAMES:
        raise ScarsError(f"{name[:40]!r} is not a provider; choose from {', '.join(NAMES)}")
    __import__(f"{__name__}.{name}.payload")  # importlib would cost the hook a millisecond
    return sys.modules[f"{__name__}.{name}.payload"]
