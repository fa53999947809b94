"""TOML settings as last parsed, since importing tomllib would add a quarter to every hook call."""

from __future__ import annotations

import json
import os

from scars.base import ScarsError
from scars.base.files import overwrite, read_bytes
from scars.base.ids import fingerprint
from scars.base.places import data_home


def parse_toml(text: str, path: str) -> object:
    """Settings may name a command, so the copy lies beside the list of trusted workspaces and never in one."""
    copy = os.path.join(data_home(), f"settings-{fingerprint(os.path.abspath(path))}.json")
    try:
        last_text, parsed = json.loads(read_bytes(copy))
        if last_text == text:
            return parsed
    except (OSError, ScarsError, ValueError, TypeError):  # there is none yet, or it is damaged
        pass
    import tomllib
    from contextlib import suppress

    parsed = tomllib.loads(text)
    if os.path.isdir(data_home()):
        with suppress(OSError, TypeError):  # a read-only folder, or a date, which JSON lacks
            overwrite(copy, [json.dumps([text, parsed]).encode()])
    return parsed
