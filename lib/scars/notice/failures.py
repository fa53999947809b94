"""Listens for calls that fail, for the ones that fix them, and for those that show a trap to be gone."""

from __future__ import annotations

from functools import cached_property

from scars.notice.trigger import MAX_SCRIPT_CHARS, is_from_user, text_of, trigger
from scars.traps.sighting import shows_it_gone, sighting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from scars.base.records import Action, Event, Rule
    from scars.notice.failed_call import Failure

MAX_HELD = 50


class Watched:
    """The traps that a working call would disprove, by key. The sessions of one run share them."""

    def __init__(self, known: Callable[[], dict[str, Rule]] = dict) -> None:
        self._known = known

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return self._known()


class Failures:
    def __init__(self, root: str, watched: Watched) -> None:
        self.root = root
        self.watched = watched
        self.held: list[Failure] = []

    def hear(self, action: Action) -> list[Event]:
        if is_from_user(action) or action.get("finish") or len(self.held) >= MAX_HELD:
            return self.release()
        if "ok" not in action or action.get("denied") or len(text_of(action)) > MAX_SCRIPT_CHARS:
            return []
        self.held = [failure for failure in self.held if not failure.is_mended_by(action)]
        if action.get("action") == "write" and action["ok"]:
            for failure in self.held:
                failure.chances = 0
            return []
        found = sighting(action, self.root)
        if found:
            from scars.notice.failed_call import Failure  # few turns have one

            self.held.append(Failure(action, found))
            if found.trap.kind != "failure":
                return []
        for failure in self.held:
            failure.look_for_fix(action)
        self.held = [failure for failure in self.held if not self._has_passed(failure, action)]
        return list(self._gone(action))

    def release(self) -> list[Event]:
        """The triggers of the failures that were held back."""
        held, self.held = self.held, []
        events = []
        for failure in held:
            reported = list(failure.reported())
            if reported and failure.trap.rule["before"] != "start":
                self.watched.rules.setdefault(failure.trap.key, failure.trap.rule)
            events += reported
        return events

    def _has_passed(self, failure: Failure, action: Action) -> bool:
        return action is not failure.action and shows_it_gone(failure.trap.key, failure.trap.rule, action, self.root)

    def _gone(self, action: Action) -> Iterator[Event]:
        for key, rule in list(self.watched.rules.items()):
            if shows_it_gone(key, rule, action, self.root):
                from scars.notice.failed_call import quoted

                del self.watched.rules[key]
                event = trigger("worked", action, key)
                yield event | {"text": quoted(action), "pattern_key": key}
