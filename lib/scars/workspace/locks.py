"""Locks that the kernel releases when their holder dies."""

from __future__ import annotations

import fcntl
import os
import time

from scars.workspace.workspace import HOOK_PATIENCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace


class Lock:
    """`with Lock(ws, name) as held`. A hook does not wait its turn, nor does one who is not `patient`."""

    def __init__(self, ws: Workspace, name: str, patient: bool = True) -> None:
        os.makedirs(ws.local, 0o700, exist_ok=True)
        self.descriptor = os.open(os.path.join(ws.local, f"{name}.lock"), os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        self.patient = patient and ws.deadline is None

    def __enter__(self) -> bool:
        give_up = time.monotonic() + HOOK_PATIENCE
        while True:
            try:
                fcntl.flock(self.descriptor, fcntl.LOCK_EX | (0 if self.patient else fcntl.LOCK_NB))
                return True
            except BlockingIOError:
                if time.monotonic() > give_up:
                    return False
                time.sleep(0.003)

    def __exit__(self, *_: object) -> None:
        os.close(self.descriptor)
