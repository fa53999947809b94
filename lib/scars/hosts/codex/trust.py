"""Codex skips a hook, without a word, until the user has trusted it."""

from __future__ import annotations

import json
import os
import re
import tomllib
from collections.abc import Callable

from scars.base.errors import ScarsError
from scars.base.files import read_clean
from scars.base.records import Record
from scars.hosts.calls import record, records, string
from scars.hosts.homes import home


def _load(path: str, parse: Callable[[str], object]) -> Record:
    try:
        return record(parse(read_clean(path))) if os.path.isfile(path) else {}
    except (ValueError, OSError) as error:
        raise ScarsError(f"{path} cannot be read ({error}); Codex runs none of its hooks until that is fixed") from None


def untrusted_hooks(root: str) -> list[Record]:
    """Our handlers, as {file, event}, that were never trusted. One edited since then is not noticed."""
    config = os.path.join(home("codex"), "config.toml")
    states = record(record(_load(config, tomllib.loads).get("hooks")).get("state"))
    waiting = []
    for folder in dict.fromkeys([home("codex"), os.path.join(root, ".codex")]):
        for name, parse in (("hooks.json", json.loads), ("config.toml", tomllib.loads)):
            path = os.path.join(folder, name)
            for event, groups in record(_load(path, parse).get("hooks")).items():
                label = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", event).lower()
                waiting += [
                    {"file": path, "event": event}
                    for place, group in enumerate(records(groups))
                    for number, handler in enumerate(records(group.get("hooks")))
                    if "scars" in string(handler.get("command"))
                    and not any(
                        "trusted_hash" in record(states.get(f"{spelling}:{label}:{place}:{number}"))
                        for spelling in (path, os.path.realpath(path))
                    )
                ]
    return waiting
