"""An action → its matches: find the candidates, weigh each, keep those worth showing."""

from __future__ import annotations

from scars.match.situation import Situation, action_text, file_situation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Protocol

    from scars.base.records import Action, Match
    from scars.match.records import Profile
    from scars.match.situation import Situation

    class Library(Protocol):
        """The indexed lessons, by keys whose order does not depend on when each was indexed."""

        def postings(self, terms: Iterable[str]) -> Iterable[list[tuple[int, int]]]: ...
        def profiles(self, keys: Iterable[int]) -> list[Profile]: ...


DECISIVE = 1000  # from this many votes on, a posting makes its lesson a candidate before all others
MAX_DECISIVE = 16
CANDIDATES = 6
# Any other lesson needs this share of the best one's votes, within these bounds.
VOTE_SHARE = 0.4
MIN_VOTES = 120
ENOUGH_VOTES = 600


def matches(action: Action, library: Library) -> list[Match]:
    """Best first."""
    if action.get("role") == "agent":
        return []
    weighable = list(candidates(situations(action), library))
    offers = list(_weighed(weighable)) if weighable else []  # mostly there are none, and the model is never imported
    if action.get("ok") is False:
        offers += _fixes(str(action.get("output") or ""), library)
    return _worth_showing(offers) if offers else []


def candidates(seen: list[Situation], library: Library) -> Iterator[tuple[Situation, Profile]]:
    for situation in seen:
        for profile in library.profiles(_most_voted(situation.terms(), library)):
            yield situation, profile


def _most_voted(terms: set[str], library: Library) -> list[int]:
    votes: dict[int, int] = {}
    decisive: dict[int, int] = {}
    for rows in library.postings(terms):
        for key, weight in rows:
            if weight < DECISIVE:
                votes[key] = votes.get(key, 0) + weight
            else:
                decisive[key] = max(weight, decisive.get(key, 0))
    first = sorted(decisive, key=lambda key: (-decisive[key], -votes.get(key, 0), key))[:MAX_DECISIVE]
    least = max(MIN_VOTES, min(ENOUGH_VOTES, VOTE_SHARE * max(votes.values(), default=0)))
    others = [key for key, total in votes.items() if total >= least and key not in decisive]
    others.sort(key=lambda key: (-votes[key], key))
    return first + others[: max(2, CANDIDATES - len(first))]


def new_match(profile: Profile, score: float, why: list[str]) -> Match:
    match: Match = {"lesson": profile["id"], "file_id": profile["file_id"], "score": score, "why": why}
    match |= {"sure": False, "exact": False}
    return match | {"entry": profile["entry"]} if "entry" in profile else match


def _weighed(weighable: list[tuple[Situation, Profile]]) -> Iterator[tuple[Match, bool]]:
    """Each match that scores enough, and whether the author's own trigger is met."""
    from scars.match.evidence import evidence
    from scars.match.score import needed, score

    for situation, profile in weighable:
        found = evidence(situation, profile)
        if found and score(situation.kind, found) >= needed(situation.kind, found):
            match = new_match(profile, score(situation.kind, found), found.why)
            match["sure"] = found.trigger == "sure"
            yield match, bool(found.trigger)


def _fixes(output: str, library: Library) -> Iterator[tuple[Match, bool]]:
    from scars.match.known_errors import error_term, error_words, known_error

    words = error_words(output)
    for profile in library.profiles(_most_voted(set(map(error_term, words.split())), library)):
        error = known_error(words, profile)
        if error:
            yield new_match(profile, 0.97, [f"error: {error}"]) | {"fix": True}, True


def _worth_showing(offers: list[tuple[Match, bool]]) -> list[Match]:
    """One match for each lesson or entry. No other lesson can push out one whose own trigger is met."""
    from scars.match.score import SHOW_TOO

    offers.sort(key=lambda offer: (-offer[0]["score"], offer[0]["lesson"]))
    least = min(offers[0][0]["score"], SHOW_TOO)
    kept: dict[tuple[str, str], Match] = {}
    for match, is_triggered in offers:
        if is_triggered or match["score"] >= least:
            best = kept.setdefault((match["lesson"], str(match.get("entry"))), match)
            for flag in ("sure", "fix"):
                if match.get(flag):
                    best[flag] = True
    return list(kept.values())


def situations(action: Action) -> list[Situation]:
    kind = action.get("action", "prompt")
    target = str(action.get("target") or "")
    text = action_text(action)
    if kind == "exec":
        from scars.match.command_line import command_situations

        return command_situations(text)
    if kind == "write":
        return [file_situation("write", target, text)]
    if kind == "read":
        return [file_situation("look", target, "")]
    if kind == "prompt":
        return [Situation("prompt", text)]
    tool = str(action.get("tool") or "")
    # "Task" or "WebFetch" says nothing of the subject. The name of a server's tool does.
    return [Situation("tool", text if tool.startswith("mcp") else text.removeprefix(tool))]
