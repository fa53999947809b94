"""Opening a file in the user's editor."""

from __future__ import annotations

import os
import subprocess

from scars.base import ScarsError


def open_in_editor(path: str) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    # The file's name is an argument and no part of the shell's text, so it can run nothing.
    if subprocess.call(["sh", "-c", f'{editor} "$1"', "sh", path]):
        raise ScarsError(f"{editor} failed; set $EDITOR to your editor")
