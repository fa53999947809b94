"""How we register with a host, as data. Nothing here touches a file: each part maps its file's text to a new one."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from scars.base import ScarsError
from scars.base.records import Record
from scars.hosts.launch import Launch

TIMEOUT = 10  # seconds
JOBS_TIMEOUT = 600


class Part(Protocol):
    """Our share of one file. A text is "" where there is no file; one that cannot be parsed raises ScarsError."""

    @property
    def path(self) -> str: ...

    def added_to(self, text: str) -> str:
        """With our entries in place of any older ones. It is `text` itself when they are up to date."""

    def removed_from(self, text: str) -> str: ...

    def is_in(self, text: str) -> bool: ...

    def missing_from(self, text: str) -> list[str]:
        """The events that should call us and do not."""

    def commands_in(self, text: str) -> list[str]:
        """Our shell commands that are registered there."""


class Setup(NamedTuple):
    parts: Sequence[Part]
    skills: str | None = None  # the folder of the host's skills
    commands: Sequence[list[str]] = ()  # to run once the parts are written
    undo_commands: Sequence[list[str]] = ()  # to run before they are removed
    remaining: str = ""  # what only the person can do


class OwnFile(NamedTuple):
    """A file that is ours as a whole."""

    path: str
    text: str

    def added_to(self, text: str) -> str:
        if text.strip() and not self.is_in(text):
            raise ScarsError(f"{self.path} is not ours; move it away")
        return self.text

    def removed_from(self, text: str) -> str:
        return "" if self.is_in(text) else text

    def is_in(self, text: str) -> bool:
        return "scars" in text

    def missing_from(self, text: str) -> list[str]:
        return [] if self.is_in(text) else [os.path.basename(self.path)]

    def commands_in(self, text: str) -> list[str]:
        return []


def as_json(value: object, indent: int | str = 2) -> str:
    return json.dumps(value, indent=indent, ensure_ascii=False) + "\n"


def handler(command: str, timeout: int = TIMEOUT, waits: bool = True) -> Record:
    fields: Record = {"type": "command", "command": command, "timeout": timeout}
    return fields if waits else fields | {"async": True}


def group(handler: Record, tools: str = "") -> Record:
    """Claude Code's nesting, which Codex and Gemini CLI share. Without `tools` it applies to all."""
    return {"matcher": tools, "hooks": [handler]} if tools else {"hooks": [handler]}


def packaged(*names: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), *names), encoding="utf-8") as file:
        return file.read()


def skill_text() -> str:
    return packaged("SKILL.md")


def plugin_source(host: str, launch: Launch) -> str:
    """For a host whose hooks are JavaScript: its `plugin.js`, after the function that calls our hook."""
    starts = json.dumps({"quick": launch.quick(host), "plain": launch.by_script(host)}, ensure_ascii=False)
    return packaged("relay.js").replace("{ /* STARTS */ }", starts) + "\n" + packaged(host, "plugin.js")
