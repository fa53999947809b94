"""An action → its matches: find the candidates, weigh each, keep those worth showing."""

from __future__ import annotations

from scars.match.situation import MAX_TEXT, action_text, clipped, situations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Protocol

    from scars.base.records import Action, Match, Record
    from scars.match.situation import Situation

    class Library(Protocol):
        """The indexed lessons, by keys whose order does not depend on when each was indexed."""

        def postings(self, terms: Iterable[str]) -> Iterable[list[tuple[int, int]]]: ...
        def profile(self, key: int) -> Record: ...
        def with_regex_for(self, text: str) -> list[int]: ...
        def search(self, pattern: str, text: str) -> bool: ...


DECISIVE = 1000  # from this weight on, a posting makes its lesson a candidate before all others
MAX_DECISIVE = 16
CANDIDATES = 6
# Any other lesson needs this share of the best one's votes, within these bounds.
SHARE, MIN_VOTES, ENOUGH_VOTES = 0.4, 120, 600


def matches(action: Action, library: Library, root: str | None = None) -> list[Match]:
    if action.get("role") == "agent":
        return []
    found: dict[str, Match] = {}
    for profile, offer in _offers(action, library, root):
        match = {"lesson": profile["id"], "file_id": profile["file_id"], "sure": False, "exact": False}
        old = found.get(profile["id"], match | {"score": -1})
        flags = {name: True for each in (old, offer) for name, value in each.items() if value is True}
        found[profile["id"]] = (match | offer if offer["score"] > old["score"] else old) | flags
    if not found:
        return []
    from scars.match.score import worth_showing

    return worth_showing(list(found.values()))


def _offers(action: Action, library: Library, root: str | None) -> Iterator[tuple[Record, Record]]:
    """Each profile that might apply, with a score. `own` marks a hit on the author's own trigger."""
    seen = situations(action)
    weighable = list(candidates(seen, library))
    regexes = library.with_regex_for(f"{clipped(action_text(action), MAX_TEXT)}\n{action.get('target')}")
    failed = action.get("ok") is False
    if not (weighable or regexes or failed):
        return  # the usual case, and the hook is spared the imports below
    from scars.match.evidence import evidence

    for situation, profile in weighable:
        if reason := _same_act(action, seen, profile, root):
            yield profile, {"score": 1.0, "why": [reason], "sure": True, "exact": True, "own": True}
        elif not _is_respelled(action, profile) and (weighed := evidence(situation, profile)):
            from scars.match.score import SHOW, score

            value, sure = score(situation.kind, weighed)
            sure = sure and action.get("action") != "other"
            if value >= SHOW or weighed.rule:
                yield profile, {"score": value, "why": weighed.why, "sure": sure, "own": bool(weighed.rule)}
    if regexes or failed:
        yield from _verbatim_offers(action, library, regexes, failed)


def _same_act(action: Action, seen: list[Situation], profile: Record, root: str | None) -> str | None:
    if "exact_command" not in profile and "exact_file" not in profile:
        return None
    from scars.match.verbatim import same_act

    return same_act(action, seen, profile, root)


def _is_respelled(action: Action, profile: Record) -> bool:
    if "respelled" not in profile or action.get("action") != "exec":
        return False
    from scars.match.respelling import is_respelled

    return is_respelled(action_text(action), profile)


def _verbatim_offers(
    action: Action, library: Library, regexes: list[int], failed: bool
) -> Iterator[tuple[Record, Record]]:
    from scars.match import verbatim

    for profile in map(library.profile, regexes):
        if reason := verbatim.regex_hit(action, profile, library.search):
            yield profile, {"score": 0.99, "why": [reason], "sure": True, "own": True}
    output = verbatim.error_words(str(action.get("output") or "")) if failed else ""
    for profile in map(library.profile, _best({"!error " + word for word in output.split()}, library)):
        if reason := verbatim.known_error(output, profile):
            yield profile, {"score": 0.97, "why": [reason], "fix": True, "own": True}


def candidates(seen: list[Situation], library: Library) -> Iterator[tuple[Situation, Record]]:
    for situation in seen:
        for key in _best(situation.terms(), library):
            yield situation, library.profile(key)


def _best(terms: set[str], library: Library) -> list[int]:
    votes: dict[int, int] = {}
    decisive: dict[int, int] = {}
    for rows in library.postings(terms):
        for key, weight in rows:
            if weight < DECISIVE:
                votes[key] = votes.get(key, 0) + weight
            else:
                decisive[key] = max(weight, decisive.get(key, 0))
    least = max(MIN_VOTES, min(ENOUGH_VOTES, SHARE * max(votes.values(), default=0)))
    first = sorted([(-weight, -votes.get(key, 0), key) for key, weight in decisive.items()])[:MAX_DECISIVE]
    others = sorted([(-total, key) for key, total in votes.items() if total >= least and key not in decisive])
    return [entry[-1] for entry in first] + [key for _, key in others[: max(2, CANDIDATES - len(first))]]
