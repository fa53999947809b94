"""An action → its matches: find the candidates, weigh each, keep those worth showing."""

from __future__ import annotations

from scars.core.matching import verbatim
from scars.core.matching.evidence import evidence
from scars.core.matching.score import score, worth_showing
from scars.core.matching.situation import MAX_TEXT, clipped, error_words, situations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Protocol

    from scars.core.matching.evidence import Evidence
    from scars.core.matching.situation import Situation
    from scars.core.records import Action, Match, Record

    class Library(Protocol):
        """The indexed lessons, by keys whose order does not depend on when each was indexed."""

        def postings(self, terms: Iterable[str]) -> Iterable[list[tuple[int, int]]]: ...
        def profile(self, key: int) -> Record: ...
        def with_regex_for(self, text: str) -> list[int]: ...
        def search(self, pattern: str, text: str) -> bool: ...


DECISIVE = 1000  # from this weight on, a posting makes its lesson a candidate whatever else does
CANDIDATES = 8
MAX_DECISIVE = 24
MIN_VOTES = 60


def matches(action: Action, library: Library, root: str | None = None) -> list[Match]:
    if action.get("role") == "agent":
        return []
    found: dict[str, Match] = {}

    def offer(profile: Record, value: float, why: list[str], **more: bool) -> None:
        match = {"lesson": profile["id"], "file_id": profile["file_id"], "score": value, "why": why}
        old = found.get(profile["id"], {})
        flags = {name: bool(old.get(name) or more.get(name)) for name in ("sure", "exact", "own")}
        found[profile["id"]] = (old if old.get("score", -1) >= value else old | match) | more | flags

    seen = situations(action)
    for situation, profile in candidates(seen, library):
        if reason := verbatim.same_act(action, seen, profile, root):
            offer(profile, 1.0, [reason], sure=True, exact=True, own=True)
        elif weighed := weigh(situation, profile):
            value, sure = score(situation.kind, weighed)
            offer(profile, value, weighed.why, sure=sure and action.get("action") != "other", own=bool(weighed.rule))
    for profile in map(library.profile, library.with_regex_for("\n".join(verbatim.regex_subjects(action).values()))):
        if reason := verbatim.regex_hit(action, profile, library.search):
            offer(profile, 0.99, [reason], sure=True, own=True)
    if action.get("ok") is False:
        words = error_words(clipped(str(action.get("output") or ""), MAX_TEXT))
        for key in _best({"!error " + word for word in words.split()}, library):
            if reason := verbatim.known_error(words, library.profile(key)):
                offer(library.profile(key), 0.97, [reason], fix=True, own=True)
    return worth_showing(list(found.values()))


def weigh(situation: Situation, profile: Record) -> Evidence | None:
    """None when the model has no say: a lesson with explicit triggers alone, or a look at something harmless."""
    found = evidence(situation, profile)
    harmless = situation.kind == "look" and profile["action"] != "read" and "mistake_whole" not in found.features
    return None if not found.rule and (harmless or "bag" not in profile) else found


def candidates(seen: list[Situation], library: Library) -> Iterator[tuple[Situation, Record]]:
    for situation in seen:
        for key in _best(situation.terms, library):
            yield situation, library.profile(key)


def _best(terms: set[str], library: Library) -> list[int]:
    votes: dict[int, int] = {}
    for rows in library.postings(terms):
        for key, weight in rows:
            votes[key] = votes.get(key, 0) + (weight if weight < DECISIVE else weight << 20)
    ranked = sorted([(-total, key) for key, total in votes.items() if total >= MIN_VOTES])
    decisive = sum(-total >= DECISIVE << 20 for total, _ in ranked[:MAX_DECISIVE])
    return [key for _, key in ranked[: max(CANDIDATES, min(decisive + 2, MAX_DECISIVE))]]
