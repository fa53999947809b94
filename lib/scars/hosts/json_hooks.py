"""Our entries in a JSON settings file that is the user's."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from scars.base import ScarsError
from scars.base.records import Record
from scars.hosts.fields import record, records
from scars.hosts.launch import is_ours
from scars.hosts.registration import as_json

BOM = "\ufeff"


class JsonHooks(NamedTuple):
    """Under `key`, each event has a list of entries. An entry is a handler, or a group with handlers in `hooks`."""

    path: str
    events: dict[str, list[Record]]
    key: str = "hooks"
    beside: Mapping[str, object] = {}  # what else the file must hold
    keeps_places: bool = False  # the host knows an entry by its place in the list, so none may move

    def added_to(self, text: str) -> str:
        return self._rewritten(text, self.events)

    def removed_from(self, text: str) -> str:
        return self._rewritten(text, {}) if self.is_in(text) else text

    def is_in(self, text: str) -> bool:
        return bool(self.commands_in(text))

    def missing_from(self, text: str) -> list[str]:
        registered = self._parsed(text).get(self.key, {})
        return [event for event in self.events if not any(map(_our_commands, records(registered.get(event))))]

    def commands_in(self, text: str) -> list[str]:
        entries = [entry for entries in self._parsed(text).get(self.key, {}).values() for entry in records(entries)]
        return [command for entry in entries for command in _our_commands(entry)]

    def _parsed(self, text: str) -> Record:
        try:
            settings = json.loads(text.removeprefix(BOM).strip() or "{}")
        except (ValueError, RecursionError) as error:
            raise ScarsError(f"{self.path} is not plain JSON ({error})") from None
        if not isinstance(settings, dict) or not isinstance(settings.get(self.key, {}), dict):
            raise ScarsError(f"{self.path} must hold an object, and its `{self.key}` too")
        return settings

    def _rewritten(self, text: str, wanted: dict[str, list[Record]]) -> str:
        before = self._parsed(text)
        events = dict(before.get(self.key, {}))
        for event in dict.fromkeys([*events, *wanted]):
            entries = events.get(event, [])
            if not isinstance(entries, list):
                if event in wanted:
                    raise ScarsError(f"{self.path}: `{self.key}.{event}` must be a list")
                continue
            events[event] = self._replaced(entries, wanted.get(event, []))
            if entries and not events[event]:
                del events[event]
        after = {**self.beside, **before, self.key: events} if wanted else before | {self.key: events}
        if not events:
            del after[self.key]
        if after == before:
            return text
        return "" if after in ({}, self.beside) else _in_the_style_of(text, after)

    def _replaced(self, entries: list[object], ours: list[Record]) -> list[object]:
        """Our new entries take the places of our old ones; any more go last."""
        left = list(ours)
        gap: Record = {"hooks": []}
        result: list[object] = []
        for entry in entries:
            theirs = _without_ours(entry)
            if theirs is not None:
                result.append(theirs)
            elif left:
                result.append(left.pop(0))
            elif self.keeps_places:
                result.append(gap)
        while result and result[-1] is gap:
            result.pop()
        return result + left


def _our_commands(entry: object) -> list[str]:
    handlers = [record(entry), *records(record(entry).get("hooks"))]
    return [handler["command"] for handler in handlers if is_ours(handler.get("command"))]


def _without_ours(entry: object) -> object:
    """None when nothing else is in the entry."""
    if not _our_commands(entry):
        return entry
    others = [handler for handler in record(entry).get("hooks", []) if not _our_commands(handler)]
    return record(entry) | {"hooks": others} if others else None


def _in_the_style_of(text: str, settings: Record) -> str:
    indent = re.search(r'\n([ \t]+)"', text)
    written = as_json(settings, indent[1] if indent else 2)
    if text.strip() and not text.endswith("\n"):
        written = written.removesuffix("\n")
    if "\r\n" in text:
        written = written.replace("\n", "\r\n")
    return BOM + written if text.startswith(BOM) else written
