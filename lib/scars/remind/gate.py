"""Of all that could be said to an action, what its session is told. No cap or cooldown holds back a pause."""

from __future__ import annotations

from scars.base.ids import fingerprint
from scars.remind import pauses
from scars.remind.passages import passage_problem
from scars.remind.rank import rank
from scars.remind.session import FREE_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Hint, Hit, Match, Settings
    from scars.remind.pauses import IsSibling
    from scars.remind.session import Session

MAX_LESSON_REQUESTS = 3


def hit_key(hit: Hit) -> str:
    return fingerprint(hit.get("text"))


class Gate:
    """Each `*_problem` says why something is held back, or gives None. `diagnose` prints those reasons."""

    def __init__(self, session: Session, settings: Settings, is_sibling: IsSibling = lambda _: False) -> None:
        self.session = session
        self.settings = settings
        self.is_sibling = is_sibling

    def admit(self, action: Action, uniform: Callable[[], float] | None = None) -> Action:
        """The action with only what is told, best first. `uniform` draws for the sampling; without it, none is done."""
        matches = [match for match in action.get("matches", []) if not self.match_problem(match, action)]
        limits = self.settings["settings"]
        temperature = limits["temperature"] if uniform else 0
        ranked = rank({"matches": matches}, limits["maxDisplayLessons"], temperature, uniform or float)
        matches = [self._with_round(match, action) for match in _one_decision(ranked["matches"])]

        admitted = action | {"matches": matches}
        if "hits" in action:
            admitted["hits"] = [hit for hit in action["hits"] if not self.hit_problem(hit)]
        if "hints" in action:
            admitted["hints"] = [hint for hint in action["hints"] if not self.hint_problem(hint)]
        if not any(map(_denies, matches)):  # a call that is denied does not run, and so answers nothing
            answered = pauses.answers(action, self.session, self.is_sibling)
            outcomes = pauses.overrides(answered) if self.settings["features"]["autoStats"] else []
            if answered:
                admitted["reactions"] = answered + outcomes
        return admitted

    def _with_round(self, match: Match, action: Action) -> Match:
        if not match.get("pause"):
            return match
        return match | {"round": self.session.next_round(match["lesson"], pauses.key_of(match, action))}

    def match_problem(self, match: Match, action: Action) -> str | None:
        if match.get("pause"):
            return pauses.pause_problem(match, action, self.session, self.is_sibling)
        if action.get("finish"):
            return "advice at the end of a turn would send the agent back"
        if self.session.pauses_of(match["lesson"]) or self.session.times_shown(match["lesson"], match.get("part")):
            return "this session has seen it"
        if problem := self._cap_problem(lessons_only=True):
            return problem
        if match.get("fix") or pauses.is_rule(match):  # these are about this very call, so they cannot wait
            return None
        return self._cooldown_problem(at_prompt=action.get("action") == "prompt", lessons_only=True)

    def hit_problem(self, hit: Hit) -> str | None:
        least = self.settings["mode"]["min_rank"]
        if hit["rank"] < least:
            return f"its rank is under mode.min_rank, {least}"
        if self.session.times_shown(hit_key(hit)):
            return "this session has seen it"
        return passage_problem(hit) or self._cap_problem() or self._cooldown_problem(at_prompt=True)

    def hint_problem(self, hint: Hint) -> str | None:
        if hint["kind"] not in FREE_HINTS:  # as in MemoryHooker, `remember` comes as often as the budget allows
            return self._cap_problem() or self._cooldown_problem(at_prompt=True)
        allowed = MAX_LESSON_REQUESTS if hint["kind"] == "write-lesson" else 1
        return "this session has been told often enough" if self.session.times_shown(hint["kind"]) >= allowed else None

    def _cap_problem(self, *, lessons_only: bool = False) -> str | None:
        """Against a lesson only replies with a lesson count, so that passages never silence it."""
        cap = self.settings["mode"]["max_injections_per_session"]
        if len(self.session.replies(lessons_only=lessons_only)) >= cap:
            return f"the session's cap of {cap} injections is used up"
        return None

    def _cooldown_problem(self, *, at_prompt: bool, lessons_only: bool = False) -> str | None:
        waited = self.session.seconds_since_advice(at_prompt=at_prompt, lessons_only=lessons_only)
        left = self.settings["mode"]["cooldown_seconds"] - waited
        return f"the cooldown has {left:.0f} s to go" if left > 0 else None


def _denies(match: Match) -> bool:
    return bool(match.get("pause")) and match.get("then") != "ask"


def _one_decision(matches: list[Match]) -> list[Match]:
    """A pause is for the agent and a question for the person. The pause comes first, and its retry is asked about."""
    questions = [match for match in matches if match.get("pause") and not _denies(match)]
    if any(map(_denies, matches)):
        return [match for match in matches if match not in questions]
    return questions or matches
