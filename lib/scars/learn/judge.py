"""Did a reminder help? Failure: its mistake came again after it. Success: it came first, and the action worked."""

from __future__ import annotations

from collections import deque

from scars.base.clock import epoch
from scars.base.events import present
from scars.base.ids import DEFAULT_SESSION, call_key, derive_id
from scars.language.words import terms
from scars.rules.mistakes import corrected_action
from scars.rules.shell.commands import only_looks, simple_commands
from scars.rules.shell.programs import program, rivals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.records import Action, Event, Match

    Reminders = Callable[[str], list[Event]]  # a session's lesson.shown events
    Matches = Callable[[Action], list[Match]]
    Detect = Callable[[list[Action]], Iterable[Event]]

MAX_TURN_ACTIONS = 500
MAX_SESSIONS = 100
REPLACEMENT_DISTANCE = 5


class _Watch:
    """One session that has had reminders, and its current turn."""

    def __init__(self, reminders: list[Event], detect: Detect) -> None:
        self.reminders, self.detect = reminders, detect
        self.turn: deque[Action] = deque(maxlen=MAX_TURN_ACTIONS)
        self.passed: set[str] = set()  # the reminders whose own action has gone by
        self.verdicts: set[str] = set()
        # By reminder: verdicts on actions with no time, which are void if the reminder's own action is yet to come.
        self.held: dict[str, list[Event]] = {}

    def fresh(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            if event["id"] not in self.verdicts:
                self.verdicts.add(event["id"])
                yield event


def judge(actions: Iterable[Action], reminders_of: Reminders, matches_of: Matches, detect: Detect) -> Iterator[Event]:
    watches: dict[str, _Watch] = {}
    for action in actions:
        session = action.get("session") or DEFAULT_SESSION
        if action.get("automated") or action.get("role") == "agent":
            continue
        watch = watches.pop(session) if session in watches else _Watch(reminders_of(session), detect)
        watches[session] = watch  # last, as the most recently used
        if len(watches) > MAX_SESSIONS:
            yield from _end_session(watches.pop(next(iter(watches))), matches_of)
        if watch.reminders:
            if action.get("action") == "prompt" and not action.get("agent"):
                yield from _end_turn(watch, action, matches_of)
            watch.turn.append(action)
    for watch in watches.values():
        yield from _end_session(watch, matches_of)


def _end_session(watch: _Watch, matches_of: Matches) -> Iterator[Event]:
    yield from _end_turn(watch, None, matches_of)
    for events in watch.held.values():
        yield from watch.fresh(events)


def _end_turn(watch: _Watch, prompt: Action | None, matches_of: Matches) -> Iterator[Event]:
    """Judge a turn, by its actions and by what the user said next."""
    turn, found = list(watch.turn), {}
    watch.turn.clear()

    def match(action: Action, lesson: str) -> Match | None:
        if id(action) not in found:
            found[id(action)] = action, {each["lesson"]: each for each in matches_of(action)}
        return found[id(action)][1].get(lesson)

    triggers = (
        watch.detect([*(action for action in turn if action.get("action") != "prompt"), prompt]) if prompt else ()
    )
    correction = next((trigger for trigger in triggers if trigger["kind"] == "correction"), None)
    blamed = correction and corrected_action(correction)
    for reminder in watch.reminders:
        lesson = reminder["lesson"]
        own, later = _split(watch, reminder, turn)
        events = list(_by_actions(reminder, own, later, match))
        if correction and prompt and _is_after(watch, reminder, prompt) and not _is_own(reminder, prompt):
            on_subject = match(prompt, lesson) or (blamed and (match(blamed, lesson) or {}).get("sure"))
            events = [_outcome(reminder, prompt, False)] if on_subject else events
        if reminder.get("ref") is None or reminder["id"] in watch.passed or all("ts" in event for event in events):
            yield from watch.fresh(events)
        else:
            watch.held.setdefault(reminder["id"], []).extend(events)


def _is_own(reminder: Event, action: Action) -> bool:
    """Whether this is the action at which the reminder was shown. Not every host names it alike twice."""
    if reminder.get("ref") is not None and reminder["ref"] == action.get("id"):
        return True
    alike = reminder.get("key") == call_key(action) and reminder.get("on") == action.get("action")
    return alike and (action["action"] == "prompt" or bool(reminder.get("pause") and _was_stopped(reminder, action)))


def _was_stopped(reminder: Event, action: Action) -> bool:
    """Without ids, as in a pipeline made by hand, a paused action is known only by its missing result."""
    return bool(action.get("denied")) or (reminder.get("ref") is None and "ok" not in action)


def _is_after(watch: _Watch, reminder: Event, action: Action) -> bool:
    return reminder["id"] in watch.passed or not action.get("ts") or epoch(action["ts"]) > epoch(reminder["ts"])


def _split(watch: _Watch, reminder: Event, turn: list[Action]) -> tuple[Action | None, list[Action]]:
    """The reminder's own action, if it is in this turn, and the actions of the same agent that followed it."""
    turn = [action for action in turn if action.get("agent", "") == reminder.get("agent", "")]
    places = [at for at, action in enumerate(turn) if _is_own(reminder, action)]
    # A patch is an action for each file, and the reminder names the first, whichever it was about.
    at = min(places, key=lambda at: call_key(turn[at]) != reminder.get("key"), default=None)
    if at is None or reminder["id"] in watch.passed:
        return None, [action for action in turn if _is_after(watch, reminder, action)]
    watch.passed.add(reminder["id"])
    watch.held.pop(reminder["id"], None)
    retried = reminder.get("pause") and turn[at].get("ok")  # it was paused and has run, so this is its retry
    return turn[at], turn[at if retried else at + 1 :]


def _by_actions(
    reminder: Event, own: Action | None, later: list[Action], match: Callable[[Action, str], Match | None]
) -> Iterator[Event]:
    lesson = reminder["lesson"]
    ran = [action for action in later if "ok" in action and _acts(action)]
    matched = [(action, found) for action in ran if (found := match(action, lesson))]
    if reminder.get("ref") is None and not own:  # it does not say which action it stopped
        own = next((x for x in later if "ok" not in x and (match(x, lesson) or {}).get("pause")), None)
        ran = [action for action in later[later.index(own) :] if "ok" in action and _acts(action)] if own else ran
    advice = own and match(own, lesson)
    if failed := next((action for action, found in matched if not action["ok"] and found.get("fix")), None):
        yield _outcome(reminder, failed, False)
    elif worked := next((action for action, found in matched if action["ok"] and found["sure"]), None):
        yield _outcome(reminder, worked, True)
    elif own and advice and _called_for_another(reminder, own, advice):
        instead = next((action for action in ran[:REPLACEMENT_DISTANCE] if _replaces(action, own, advice)), None)
        if instead and instead["ok"]:
            yield _outcome(reminder, instead, True)
            if advice["state"] == "draft":  # the mistake recurred, and the agent agreed that it was one
                yield confirmation(lesson)
    elif worked := next((action for action, _ in matched if action["ok"]), None):
        yield _outcome(reminder, worked, True)


def _called_for_another(reminder: Event, own: Action, advice: Match) -> bool:
    """Whether the agent read the lesson with its action still to do: stopped, or failed in the way that it knows."""
    unnamed = reminder.get("ref") is None and "ok" not in own and advice.get("pause")
    failed = own.get("ok") is False and (advice.get("fix") or advice["exact"])
    return bool(reminder.get("pause") or reminder.get("fix") or failed or unnamed)


def _commands(action: Action) -> list[list[str]]:
    commands = simple_commands(action.get("text", "")) if action.get("action") == "exec" else []
    return [argv for argv in commands if not only_looks(argv)]


def _acts(action: Action) -> bool:
    return action.get("action") in ("write", "other") or bool(_commands(action))


def _replaces(action: Action, stopped: Action, advice: Match) -> bool:
    """Whether the agent did this instead: the same or a rival program, another file, or what the lesson names."""
    if action["action"] == stopped["action"] == "write":
        return True
    names = {program(argv) for argv in _commands(action)}
    expected = {name for argv in _commands(stopped) for name in (program(argv), *rivals(program(argv)))}
    said = set(terms(" ".join([advice["title"], advice["advice"], *advice["checklist"]])))
    return bool(names & expected) or any(terms(name) and said.issuperset(terms(name)) for name in names)


def _outcome(reminder: Event, action: Action, success: bool) -> Event:
    lesson, session = reminder["lesson"], reminder["session"]
    identity = derive_id("outcome", lesson, session, success)
    fields = present(ts=action.get("ts"), lesson=lesson, session=session, success=success, ref=action.get("id"))
    return {"id": identity, "type": "lesson.outcome", **fields}


def confirmation(lesson: str) -> Event:
    return {"id": derive_id("confirmed", lesson), "type": "lesson.marked", "lesson": lesson, "status": "confirmed"}
