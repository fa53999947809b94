"""Registering with Kimi Code, whose hooks are tables of its `config.toml`."""

from __future__ import annotations

import json
import os
import re
import tomllib
from typing import NamedTuple

from scars.base import ScarsError
from scars.base.records import Record, Settings
from scars.hosts.fields import records
from scars.hosts.kimi import home
from scars.hosts.launch import Launch, is_ours
from scars.hosts.registration import TIMEOUT, Setup

EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop")
# A hook's table, from the blank line before it to its last key. Comments after that belong to what follows.
TABLE = r"(?m)(?:^\r?\n)?^[ \t]*\[\[[ \t]*hooks[ \t]*\]\].*\n(?:(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*[\w\"].*(?:\n|\Z))+"


class TomlHooks(NamedTuple):
    path: str
    hooks: list[Record]

    def added_to(self, text: str) -> str:
        if self._ours(text) == self.hooks:
            return text
        rest = self.removed_from(text)
        tables = "".join(map(_table, self.hooks))
        if rest and not rest.endswith("\n"):
            tables = "\n" + tables
        result = rest + (tables.replace("\n", "\r\n") if "\r\n" in text else tables)
        if self._ours(result) != self.hooks:
            raise ScarsError(f"{self.path} has hooks of ours in a form that we cannot edit; remove them by hand")
        return result

    def removed_from(self, text: str) -> str:
        if not self.is_in(text):
            return text
        rest = re.sub(TABLE, lambda table: "" if self.is_in(table[0]) else table[0], text)
        return rest if rest.strip() else ""

    def is_in(self, text: str) -> bool:
        return bool(self._ours(text))

    def missing_from(self, text: str) -> list[str]:
        registered = [hook.get("event") for hook in self._ours(text)]
        return [hook["event"] for hook in self.hooks if hook["event"] not in registered]

    def commands_in(self, text: str) -> list[str]:
        return [hook["command"] for hook in self._ours(text)]

    def _ours(self, text: str) -> list[Record]:
        try:
            hooks = tomllib.loads(text.removeprefix("\ufeff")).get("hooks")
        except ValueError as error:
            raise ScarsError(f"{self.path} cannot take [[hooks]] tables ({error})") from None
        return [hook for hook in records(hooks) if is_ours(hook.get("command"))]


def _table(hook: Record) -> str:
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in hook.items()]  # valid TOML too
    return "\n[[hooks]]  # scars\n" + "".join(lines)


def setup(launch: Launch, settings: Settings) -> Setup:
    hooks: list[Record] = [{"event": event, "command": launch.command("kimi"), "timeout": TIMEOUT} for event in EVENTS]
    hooks.append({"event": "SessionEnd", "command": launch.if_installed("kimi", "jobs-now"), "timeout": TIMEOUT})
    return Setup([TomlHooks(os.path.join(home(), "config.toml"), hooks)], os.path.join(home(), "skills"))
