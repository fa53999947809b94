"""Actions → outcomes of the reminders in the log: heeded, overridden or repeated."""

from __future__ import annotations

from collections import deque
from functools import cached_property, partial

from scars.base.clock import epoch
from scars.base.events import present
from scars.base.ids import DEFAULT_SESSION, derive_id
from scars.learn.known import confirmation
from scars.learn.reactions import reaction
from scars.learn.reminded import is_own, is_placeless, own_position
from scars.remind.session import FINISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.records import Action, Event, Match
    from scars.learn.reactions import Verdict
    from scars.remind.scan import Scan

    Logged = Callable[[str], list[Event]]  # a session's events
    NewScan = Callable[[], Scan]  # a scan that has seen no action yet
    Detect = Callable[[list[Action]], Iterable[Event]]

MAX_TURN_ACTIONS = 500
MAX_SESSIONS = 100


def judge(actions: Iterable[Action], logged: Logged, new_scan: NewScan, detect: Detect) -> Iterator[Event]:
    sessions: dict[str, _Session] = {}
    for action in actions:
        if action.get("automated") or (action.get("role") == "agent" and not action.get("finish")):
            continue
        name = action.get("session") or DEFAULT_SESSION
        session = sessions.pop(name, None) or _Session(logged(name), new_scan, detect)
        sessions[name] = session  # last, as the most recently used
        if len(sessions) > MAX_SESSIONS:
            yield from sessions.pop(next(iter(sessions))).end_turn(None)
        if session.reminders:
            if action.get("action") == "prompt" and not action.get("agent"):
                yield from session.end_turn(action)
            session.actions.append(action)
    for session in sessions.values():
        yield from session.end_turn(None)


class _Turn:
    """A prompt and what followed it. It is scanned only if a verdict depends on that, as few do."""

    def __init__(self, actions: list[Action], new_scan: NewScan) -> None:
        self.actions = actions
        self.new_scan = new_scan

    @cached_property
    def _matches(self) -> dict[int, list[Match]]:
        scan = self.new_scan()  # in order, since a rule may depend on what came before
        return {id(action): scan(action)["matches"] for action in self.actions}

    def match(self, lesson: str, action: Action) -> Match | None:
        """An action that is not of this turn is scanned by itself."""
        found = self._matches.get(id(action))
        return _named(self.new_scan()(action)["matches"] if found is None else found, lesson)


def _named(matches: list[Match], lesson: str) -> Match | None:
    return next((match for match in matches if match["lesson"] == lesson), None)


class _Session:
    def __init__(self, events: list[Event], new_scan: NewScan, detect: Detect) -> None:
        about_lessons = [event for event in events if isinstance(event.get("lesson"), str)]
        self.reminders = [event for event in about_lessons if event["type"] == "lesson.shown"]
        self.repeats = [event for event in about_lessons if event["type"] == "lesson.repeated"]
        self.new_scan = new_scan
        self.detect = detect
        self.actions: deque[Action] = deque(maxlen=MAX_TURN_ACTIONS)  # of the current turn
        self.passed: set[str] = set()  # the reminders whose own action has gone by
        self.given: set[str] = set()

    @cached_property
    def scan(self) -> Scan:
        return self.new_scan()

    def end_turn(self, next_prompt: Action | None) -> Iterator[Event]:
        """Judge a turn by its actions, and by what the user said next."""
        turn = _Turn(list(self.actions), self.new_scan)
        self.actions.clear()
        known_errors = self._known_errors(turn)
        corrected = self._corrected_lessons(turn, next_prompt)
        for reminder in self.reminders:
            own, later = self._split(reminder, turn)
            match = partial(turn.match, reminder["lesson"])
            verdict = reaction(reminder | {"pause": True} if is_placeless(reminder) else reminder, own, later, match)
            verdict = self._came_again(reminder, verdict, later, known_errors) or verdict
            if next_prompt and reminder["lesson"] in corrected and self._is_after(reminder, next_prompt):
                verdict = "repeated", next_prompt
            if verdict:
                yield from self._fresh(_outcome(reminder, verdict))
            if verdict and verdict[0] == "heeded" and own and _is_draft(match(own)):
                # The mistake recurred, and the agent agreed that it was one.
                yield from self._fresh(confirmation(reminder["lesson"]))

    def _fresh(self, event: Event) -> Iterator[Event]:
        if event["id"] not in self.given:
            self.given.add(event["id"])
            yield event

    def _is_after(self, reminder: Event, action: Action) -> bool:
        if is_own(reminder, action):
            return False
        if reminder["id"] in self.passed:
            return True
        if action.get("ts"):
            return epoch(action["ts"]) > epoch(reminder["ts"])
        return reminder.get("ref") is None  # else its own action is yet to come

    def _split(self, reminder: Event, turn: _Turn) -> tuple[Action | None, list[Action]]:
        """The reminder's own action, if it is in this turn, and the actions of the same agent that followed it."""
        actions = [action for action in turn.actions if action.get("agent", "") == reminder.get("agent", "")]
        is_new = reminder["id"] not in self.passed
        at = own_position(reminder, actions, partial(turn.match, reminder["lesson"])) if is_new else None
        if at is not None:
            self.passed.add(reminder["id"])
            return actions[at], actions[at + 1 :]
        later = [action for action in actions if self._is_after(reminder, action)]
        if reminder.get("key") == FINISH and later and later[0]["action"] == "prompt":
            return None, []  # a send-back is about its own turn alone
        return None, later

    def _known_errors(self, turn: _Turn) -> dict[int, set[str]]:
        """For each call that failed, the lessons that know its error."""
        failed = (action for action in turn.actions if action.get("ok") is False)
        return {id(action): {m["lesson"] for m in self.scan(action)["matches"] if m.get("fix")} for action in failed}

    def _corrected_lessons(self, turn: _Turn, prompt: Action | None) -> set[str]:
        """The lessons on whose subject the user's next message is a correction."""
        if prompt is None:
            return set()
        calls = [action for action in turn.actions if action.get("action") != "prompt"]
        if not any(trigger["kind"] == "correction" for trigger in self.detect([*calls, prompt])):
            return set()
        return {match["lesson"] for match in self.scan(prompt)["matches"]}

    def _came_again(
        self, reminder: Event, verdict: Verdict | None, later: list[Action], known_errors: dict[int, set[str]]
    ) -> Verdict | None:
        """An agent that overrides a trap and runs into it has shown that the trap is right."""
        lesson = reminder["lesson"]
        if verdict and verdict[0] == "overridden" and self._hit_the_trap(lesson, verdict[1]):
            return "repeated", verdict[1]
        for action in later:
            if lesson in known_errors.get(id(action), ()):
                return "repeated", action
        for repeat in self.repeats:
            if repeat["lesson"] == lesson and epoch(repeat["ts"]) > epoch(reminder["ts"]):
                return "repeated", {"id": repeat["id"], "ts": repeat["ts"]}
        return None

    def _hit_the_trap(self, lesson: str, action: Action) -> bool:
        match = _named(self.scan(action)["matches"], lesson)
        if not match or match.get("origin") != "trap":
            return False
        return action.get("ok") is False or any(trigger["kind"] == "error" for trigger in self.detect([action]))


def _outcome(reminder: Event, verdict: Verdict) -> Event:
    result, action = verdict
    lesson, session = reminder["lesson"], reminder["session"]
    return {
        "id": derive_id("outcome", lesson, session, result),
        "type": "lesson.outcome",
        **present(ts=action.get("ts", ""), lesson=lesson, session=session or "", ref=action.get("id", "")),
        "success": result == "heeded",
        "result": result,
    }


def _is_draft(match: Match | None) -> bool:
    """A habit waits for the person."""
    return bool(match and match["state"] == "draft" and match.get("origin") != "habit")
