"""When a pause is held back, and what the agent made of the last ones.

A pause is answered by the agent's next call that does something. If that is the paused call again, it passes.
A send-back at the end of a turn is answered by the user's next prompt, so there is at most one in a turn.
"""

from __future__ import annotations

from scars.base.events import present
from scars.base.ids import call_key, fingerprint
from scars.remind.session import FINISH, round_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Event, Match
    from scars.remind.session import Session

    # Asked about an earlier pause: was this call sent beside that one, before the model could read the reason?
    IsSibling = Callable[[Event], bool]

# Parts of the names that hosts give their own tools for planning, looking things up and asking.
_CHANGE_NOTHING = ("todo", "plan", "taskcreate", "taskupdate", "tasklist", "search", "fetch", "question")


def is_rule(match: Match) -> bool:
    return "then" in match


def exact_key(action: Action) -> str:
    """`call_key` takes all writes to one file for the same call. To a rule, other text is another call."""
    if action.get("finish"):
        return FINISH
    if action.get("target"):
        return fingerprint(action["target"], action.get("text", ""))
    return call_key(action)


def key_of(match: Match, action: Action) -> str:
    if match.get("key"):  # a patch is several actions, and the match knows which one it is about
        return str(match["key"])
    return exact_key(action) if is_rule(match) else call_key(action)


def pause_problem(match: Match, action: Action, session: Session, is_sibling: IsSibling) -> str | None:
    """Why a match that would pause does not, or None."""
    if action.get("finish"):
        was_sent_back = any(pause.get("key") == FINISH for pause in session.unanswered())
        return "the agent has been sent back in this turn already" if was_sent_back else None
    if match.get("then") == "ask":
        return None  # sending it again must not get a call past the person
    if is_rule(match):
        return _rule_problem(match, action, session, is_sibling)
    return _lesson_problem(match, action, session, is_sibling)


def _rule_problem(match: Match, action: Action, session: Session, is_sibling: IsSibling) -> str | None:
    lesson = match["lesson"]
    key = key_of(match, action)
    for pause in session.unanswered():
        if (pause.get("lesson"), pause.get("key")) == (lesson, key) and not is_sibling(pause):
            return "this is the retry of the call that it has just paused"
    answer = session.last_answer(lesson, key)
    if answer and answer.get("retry") and _is_about(answer, action):
        return "it has just let this very call pass"
    if match.get("origin") == "trap" and session.has_overridden(lesson):
        return "this session has tried the trap for itself"  # and knows by now whether it is still there
    return None


def _lesson_problem(match: Match, action: Action, session: Session, is_sibling: IsSibling) -> str | None:
    pauses = session.pauses_of(match["lesson"])
    same = [pause for pause in pauses if pause.get("key") == key_of(match, action)]
    if same and not is_sibling(same[0]):  # two edits of one file, sent together, are no retry
        return "it has paused this very call already"
    if pauses and match.get("priority") != "critical" and not is_sibling(pauses[0]):
        return "it has paused this session already"
    return None


def _is_about(event: Event, action: Action) -> bool:
    """A hook that is registered twice sees each call twice, under one id."""
    return bool(action.get("id")) and event.get("ref") == action["id"]


def answers(action: Action, session: Session, is_sibling: IsSibling) -> list[Event]:
    """The lesson.answered events of an action that goes ahead. It still has all of its matches."""
    waiting = session.unanswered()
    if action.get("action") == "prompt":
        is_new_turn = not action.get("automated")
        return [_answer(pause, action) for pause in waiting if pause.get("key") == FINISH and is_new_turn]
    if action.get("role") == "agent":
        return []
    waiting = [pause for pause in waiting if pause.get("key") != FINISH and not _is_about(pause, action)]
    if not waiting:
        return []
    broken = {(match["lesson"], key_of(match, action)) for match in action.get("matches", [])}
    retried = [pause for pause in waiting if (pause.get("lesson"), pause.get("key")) in broken]
    if retried:  # the other pauses may be of calls that are about to be sent again too
        return [_answer(pause, action) | {"retry": True} for pause in retried]
    if not does_something(action):
        return []
    return [_answer(pause, action) for pause in waiting if not is_sibling(pause)]


def _answer(pause: Event, action: Action) -> Event:
    answer: Event = {"type": "lesson.answered"}
    for name in ("lesson", "session", "agent", "key", "then"):
        if pause.get(name):
            answer[name] = pause[name]
    return answer | present(round=round_of(pause), ref=action.get("id", ""))


def overrides(answered: list[Event]) -> list[Event]:
    """A rule that the retry still breaks is overridden. Whether a checklist was worked through, only `judge` sees."""
    outcomes: list[Event] = []
    for answer in answered:
        if answer.get("retry") and "then" in answer:
            about = present(lesson=answer["lesson"], session=answer.get("session", ""), ref=answer.get("ref", ""))
            outcomes.append({"type": "lesson.outcome", **about, "success": False, "result": "overridden"})
    return outcomes


def does_something(action: Action) -> bool:
    """False for a call that only looks, such as a read, `ls` or `git status`, or that keeps the agent's to-do list."""
    if action.get("action") == "other":
        tool = action.get("tool", "").lower()
        return tool.startswith("mcp") or not any(word in tool for word in _CHANGE_NOTHING)
    if action.get("action") != "exec":
        return action.get("action") == "write"
    from scars.rules.shell.commands import simple_commands
    from scars.rules.shell.looking import only_looks

    return not all(map(only_looks, simple_commands(action.get("text", ""))))
