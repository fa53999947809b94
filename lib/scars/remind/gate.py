"""Drops what a session has seen or has no budget for. Only an earlier pause ever stops a pause."""

from __future__ import annotations

from scars.base.ids import call_key, fingerprint
from scars.remind.session import FREE_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Event, Hit, Match, Record, Settings
    from scars.remind.session import Session

    IsSibling = Callable[[Event], bool]  # asked about the lesson.shown of an earlier pause

MAX_LESSON_REQUESTS = 5


def hit_key(hit: Hit) -> str:
    return fingerprint(hit.get("text"))


def budget_problem(session: Session, settings: Settings, at_prompt: bool, match: Match | None = None) -> str | None:
    """The cap counts every reply. A lesson's cooldown counts only lessons, so that a note does not silence it."""
    mode, urgent = settings["mode"], match and match.get("fix")
    if len(session.injections) >= mode["max_injections_per_session"]:
        return f"the session's cap of {mode['max_injections_per_session']} injections is used up"
    wait = mode["cooldown_seconds"] - session.seconds_since_advice(at_prompt, lessons_only=bool(match))
    return f"the cooldown has {wait:.0f} s to go" if wait > 0 and not urgent else None


def match_problem(
    match: Match, action: Action, session: Session, settings: Settings, is_sibling: IsSibling
) -> str | None:
    """Why this match is held back, or None."""
    pauses = session.pauses_of(match["lesson"])
    if not match.get("pause"):
        if pauses or match["lesson"] in session.told:
            return "this session has seen it"
        return budget_problem(session, settings, action.get("action") == "prompt", match)
    key = match.get("key") or call_key(action)
    same = [pause for pause in pauses if pause.get("key") == key]
    if same and not is_sibling(same[0]):  # two edits of one file, sent together, are no retry
        return "it has paused this very call already"
    if pauses and match.get("priority") != "critical" and not is_sibling(pauses[0]):
        return "it has paused this session already"
    return None


def hit_problem(hit: Hit, session: Session, settings: Settings) -> str | None:
    if hit["rank"] < settings["mode"]["min_rank"]:
        return f"its rank is under mode.min_rank, {settings['mode']['min_rank']}"
    return "this session has seen it" if hit_key(hit) in session.told else budget_problem(session, settings, True)


def hint_problem(hint: Record, session: Session, settings: Settings) -> str | None:
    if hint["kind"] not in FREE_HINTS:  # as in MemoryHooker, `remember` comes as often as the budget allows
        return budget_problem(session, settings, True)
    allowed = MAX_LESSON_REQUESTS if hint["kind"] == "write-lesson" else 1
    return "this session has been told often enough" if session.told.count(hint["kind"]) >= allowed else None


def gate(action: Action, session: Session, settings: Settings, is_sibling: IsSibling = lambda _: False) -> Action:
    passes: dict[str, Callable[[Record], bool]] = {
        "matches": lambda match: not match_problem(match, action, session, settings, is_sibling),
        "hits": lambda hit: not hit_problem(hit, session, settings),
        "hints": lambda hint: not hint_problem(hint, session, settings),
    }
    return action | {name: list(filter(keep, action[name])) for name, keep in passes.items() if name in action}
