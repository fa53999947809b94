"""What the agent made of one reminder, by the rest of that turn. With no evidence there is no verdict."""

from __future__ import annotations

import re

from scars.base.ids import call_key
from scars.language import word_list
from scars.language.plain_words import FILLER
from scars.language.words import terms
from scars.remind.pauses import does_something, exact_key
from scars.remind.session import FINISH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Event, Match

    Verdict = tuple[str, Action]  # heeded, overridden or repeated, and the action that shows it
    Matcher = Callable[[Action], Match | None]  # how an action of the turn matches the reminder's lesson

FIX_DISTANCE = 5  # calls, within which a known fix counts as tried because it was shown
WORD_CHARS = 2000  # of a call, for the words that it shares with a checklist


def reaction(reminder: Event, own: Action | None, later: list[Action], match: Matcher) -> Verdict | None:
    """`own` is the action at which the reminder was shown, and `later` what the same agent did after it."""
    if reminder.get("key") == FINISH:
        return _after_send_back(later, match)
    if own is None:
        return None
    if not reminder.get("pause"):
        if _is_advice_for_the_finish(reminder, own, match):
            verdict = _after_send_back(later, match)
            return verdict if verdict and verdict[0] == "heeded" else None
        return _after_advice(own, later, match)
    if "ok" in own:  # the transcript has only the call that ran
        return None if reminder.get("then") == "ask" else ("overridden", own)
    if own.get("refused") and reminder.get("then") != "ask":  # it was the user who stopped it
        return None
    if "then" in reminder:
        return _after_a_rule(reminder, own, later, match)
    return _after_a_checklist(own, later, match)


def _is_advice_for_the_finish(reminder: Event, own: Action, match: Matcher) -> bool:
    if reminder.get("then") != "advise" or own.get("action") != "write":
        return False
    before_it_ran = own.copy()
    before_it_ran.pop("ok", None)
    before_it_ran.pop("output", None)
    return (match(before_it_ran) or {}).get("rule") == "finish"


def _after_send_back(later: list[Action], match: Matcher) -> Verdict | None:
    ends = [action for action in later if action.get("finish")]
    if not ends:
        return None
    if match(ends[-1]):
        return "overridden", ends[-1]
    return ("heeded", ends[-1]) if any(action.get("ok") for action in later) else None


def _after_a_rule(reminder: Event, own: Action, later: list[Action], match: Matcher) -> Verdict | None:
    for action in later:
        if action.get("refused") and match(action):  # the agent insisted, and the user had to stop it
            return "repeated", action
        if "ok" in action and match(action):
            return None if reminder["then"] == "ask" else ("overridden", action)
        if "ok" in action and exact_key(action) == exact_key(own) and not match(own):
            return None  # the call went ahead because the rule was changed or switched off
    # A rule says that the call must not be made, so ending the turn without it is heeding too.
    endings = [("heeded", action) for action in later if action.get("finish")]
    return _went_another_way(later) or next(iter(endings), None)


def _went_another_way(later: list[Action]) -> Verdict | None:
    for action in later:
        if action.get("ok") and does_something(action):
            return "heeded", action
    return None


def _after_a_checklist(own: Action, later: list[Action], match: Matcher) -> Verdict | None:
    """A lesson without a rule may forbid its call, or only ask for some steps before it."""
    lesson = match(own)
    if not lesson:  # it has been changed or retired since
        return None
    calls = [action for action in later if "ok" in action]
    retry = next((action for action in calls if _is_same_kind(action, own, match)), None)
    if retry is None:
        return _went_another_way(later)
    steps = calls[: calls.index(retry)]
    is_unchanged = exact_key(retry) == exact_key(own)
    if is_unchanged and not steps:
        return "overridden", retry
    if not is_unchanged and retry["action"] == "exec":  # the step may be part of the new command
        steps.append(retry)
    if retry["ok"] and any(step["ok"] and _is_asked_for(step, own, lesson) for step in steps):
        return "heeded", retry
    return None


def _is_same_kind(action: Action, paused: Action, match: Matcher) -> bool:
    if action.get("action") != paused.get("action"):
        return False
    return call_key(action) == call_key(paused) or bool((match(action) or {}).get("sure"))


def _words(action: Action) -> set[str]:
    text = action.get("target") or action.get("text", "")
    return set(terms(text.removeprefix(f"{action.get('cwd')}/")[:WORD_CHARS]))


def _is_asked_for(step: Action, reminded: Action, lesson: Match) -> bool:
    """Whether the checklist names something of this step that the reminded call lacked."""
    asked = set(terms(" ".join(lesson["checklist"]) or lesson["advice"] or lesson["title"]))
    return bool((_words(step) - _words(reminded) - FILLER) & asked)


def _after_advice(own: Action, later: list[Action], match: Matcher) -> Verdict | None:
    """That nothing went wrong afterwards proves nothing. The agent must be seen to do what the lesson says."""
    lesson = match(own)
    if not lesson:
        return None
    calls = [action for action in later if "ok" in action]
    if own.get("ok") is False:
        for action in calls[:FIX_DISTANCE]:
            if action["ok"] and does_something(action) and _is_asked_for(action, own, lesson):
                return "heeded", action
    commands = _commands_to_run(lesson)
    if not commands:
        return None
    from scars.rules.command_patterns import runs

    for action in calls:
        if action["ok"] and action["action"] == "exec" and any(runs(each, action["text"]) for each in commands):
            return "heeded", action
    return None


def _commands_to_run(lesson: Match) -> list[str]:
    """The code spans of the checks that forbid nothing."""
    forbidding = (*word_list("common", "negations"), *word_list("common", "replaces"))
    commands = []
    for check in lesson["checklist"]:
        if not any(_has_word(check.casefold(), word) for word in forbidding):
            commands += re.findall(r"`([^`]+)`", check)
    return commands


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![a-z-]){re.escape(word)}(?![a-z-])", text))
