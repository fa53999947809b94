"""Codex skips a hook, without a word, until the user has trusted it."""

from __future__ import annotations

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator
from typing import TypedDict

from scars.base import ScarsError
from scars.base.files import read_clean
from scars.base.records import Record
from scars.hosts.codex import home
from scars.hosts.fields import record, records, string


class Untrusted(TypedDict):
    file: str
    event: str


def _load(path: str, parse: Callable[[str], object]) -> Record:
    try:
        return record(parse(read_clean(path))) if os.path.isfile(path) else {}
    except (ValueError, OSError) as error:
        raise ScarsError(f"{path} cannot be read ({error}); Codex runs none of its hooks until that is fixed") from None


def _our_handlers(settings: Record) -> Iterator[tuple[str, str]]:
    """The event of each, and its place as Codex spells it: `pre_tool_use:GROUP:HANDLER`."""
    for event, groups in record(settings.get("hooks")).items():
        label = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", event).lower()
        for place, group in enumerate(records(groups)):
            for number, handler in enumerate(records(group.get("hooks"))):
                if "scars" in string(handler.get("command")):
                    yield event, f"{label}:{place}:{number}"


def untrusted_hooks(root: str) -> list[Untrusted]:
    """Our handlers that were never trusted. One edited since then is not noticed."""
    config = _load(os.path.join(home(), "config.toml"), tomllib.loads)
    states = record(record(config.get("hooks")).get("state"))
    trusted = {key for key, state in states.items() if "trusted_hash" in record(state)}
    waiting: list[Untrusted] = []
    for folder in dict.fromkeys([home(), os.path.join(root, ".codex")]):
        for name, parse in (("hooks.json", json.loads), ("config.toml", tomllib.loads)):
            path = os.path.join(folder, name)
            for event, place in _our_handlers(_load(path, parse)):
                if not trusted & {f"{path}:{place}", f"{os.path.realpath(path)}:{place}"}:
                    waiting.append({"file": path, "event": event})
    return waiting
