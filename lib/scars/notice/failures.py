"""Listens for calls that fail, for the ones that fix them, and for those that show a trap to be gone."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from scars.markdown.syntax import shortened
from scars.notice.trigger import MAX_SCRIPT_CHARS, MAX_TEXT_CHARS, is_from_user, text_of, trigger
from scars.privacy.redact import redact
from scars.rules.shell.commands import simple_commands, written_paths
from scars.rules.shell.looking import only_looks
from scars.traps import unnamed
from scars.traps.complaints import output_lines
from scars.traps.fixes import FIXABLE, fixed
from scars.traps.sighting import output_of, shows_it_gone, sighting

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from scars.base.records import Action, Event, Rule
    from scars.traps.trap import Found, Trap

# A fix comes within this many commands of its failure.
FIX_DISTANCE = 6
MAX_HELD = 50


class Watched:
    """The traps that a working call would disprove, by key. The sessions of one run share them."""

    def __init__(self, known: Callable[[], dict[str, Rule]] = dict) -> None:
        self._known = known

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return self._known()


class _Failure:
    """One that is held back until its turn ends, since the same call may yet work."""

    def __init__(self, action: Action, found: Found) -> None:
        self.action = action
        self.found = found
        self.trap = found.trap
        self.chances = FIX_DISTANCE if found.trap.kind in FIXABLE else 0  # commands that may still be its fix
        self.fix: Event | None = None


class Failures:
    def __init__(self, root: str, watched: Watched) -> None:
        self.root = root
        self.watched = watched
        self.held: list[_Failure] = []

    def hear(self, action: Action) -> list[Event]:
        if is_from_user(action) or action.get("finish") or len(self.held) >= MAX_HELD:
            return self.rest()
        if "ok" not in action or action.get("denied") or len(text_of(action)) > MAX_SCRIPT_CHARS:
            return []
        if action.get("action") == "write" and action["ok"]:
            for failure in self.held:
                failure.chances = 0
            return []
        found = sighting(action, self.root)
        if found:
            self.held.append(_Failure(action, found))
            if found.trap.kind != "failure":
                return []
        self._look_for_fixes(action)
        self.held = [failure for failure in self.held if not self._has_passed(failure, action)]
        return list(self._gone(action))

    def rest(self) -> list[Event]:
        """What is still held back."""
        held, self.held = self.held, []
        return [event for failure in held for event in self._reported(failure)]

    def _has_passed(self, failure: _Failure, action: Action) -> bool:
        return action is not failure.action and shows_it_gone(failure.trap.key, failure.trap.rule, action, self.root)

    def _gone(self, action: Action) -> Iterator[Event]:
        for key, rule in list(self.watched.rules.items()):
            if shows_it_gone(key, rule, action, self.root):
                del self.watched.rules[key]
                event = trigger("worked", action, key)
                yield event | {"text": _quoted(action), "pattern_key": key}

    def _look_for_fixes(self, action: Action) -> None:
        for failure in self.held:
            if not failure.chances or failure.action is action or action.get("action") != failure.action["action"]:
                continue
            failure.chances -= 1
            if fix := fixed(failure.found, failure.action, action):
                _take_fix(failure, *fix, action)
            elif action["ok"] and _may_have_mended(failure, action):
                failure.chances = 0

    def _reported(self, failure: _Failure) -> Iterator[Event]:
        trap, action = failure.trap, failure.action
        lines = output_lines(redact(output_of(action)))
        if trap.kind == "failure" and not failure.fix and unnamed.is_work(text_of(action), lines):
            return
        if _holds_a_secret(f"{trap.call} {trap.name}", action):
            return
        said = [shortened(redact(failure.found.line), unnamed.MAX_LINE_CHARS)]
        output = "\n".join(unnamed.error_lines(lines) if trap.kind == "failure" else said)
        error = trigger("error", action, _quoted(action)) | {"output": output} | trap.fields()
        yield error | ({"unpausable": True} if action.get("rejected") else {})
        if failure.fix:
            yield failure.fix | {
                "failed": error["text"],
                "output": output,
                "follows": error["id"],
                "pattern_key": trap.key,
            }
        if trap.rule["before"] != "start":
            self.watched.rules.setdefault(trap.key, trap.rule)


def _take_fix(failure: _Failure, trap: Trap, instead: str, action: Action) -> None:
    failure.trap, failure.chances = trap, 0
    if instead and not _holds_a_secret(instead, action):
        event = trigger("fix", action, f"{failure.action.get('id')} {instead}")  # one call may fix several
        failure.fix = event | {"text": _quoted(action), "instead": instead}


def _may_have_mended(failure: _Failure, action: Action) -> bool:
    """After an edit, and for an unnamed cause after any command that acts, a success says nothing of the failure."""
    line = text_of(action)
    if failure.trap.kind == "failure":
        return not all(map(only_looks, simple_commands(line)))
    return bool(written_paths(line))


def _quoted(action: Action) -> str:
    text = text_of(action).strip() or str(action.get("tool"))
    return shortened(redact(text), MAX_TEXT_CHARS)


def _holds_a_secret(words: str, action: Action) -> bool:
    """A word is a secret by what stands around it, so the whole command is asked."""
    line = text_of(action)
    cleaned = redact(line)
    return any(word in line and word not in cleaned for word in words.split())
