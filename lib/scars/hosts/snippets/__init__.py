"""What the user installs in a host so that it calls us. Nothing here edits a host's own settings."""

from __future__ import annotations

import os
import sys
import sysconfig


def program(name: str) -> str:
    """The absolute path of one of our programs: hosts and cron do not share the user's PATH."""
    beside = os.path.join(os.path.dirname(os.path.abspath(sys.argv[0])), name)
    return beside if os.path.isfile(beside) else os.path.join(sysconfig.get_path("scripts"), name)


def packaged(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
