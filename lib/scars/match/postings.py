"""The terms under which the index files a profile, each with its votes. A situation's `terms` are their counterpart."""

from __future__ import annotations

from scars.language.words import is_han, runs
from scars.match.known_errors import error_term
from scars.match.match import DECISIVE, ENOUGH_VOTES
from scars.match.runs import command_term
from scars.match.situation import file_term
from scars.match.wording import phrase_term, stems_of
from scars.rules.paths import surest_part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.match.records import Profile

VOTES_A_POINT = 7  # of salience
MAX_LEADS = 40  # the words by which a lesson is found
QUOTED = 400


def postings(profile: Profile, priority: str | None) -> dict[str, int]:
    leads = list(profile["bag"].items())[:MAX_LEADS]
    votes = {concept: VOTES_A_POINT * salience for concept, (_, salience, _) in leads}
    decisive = DECISIVE + 1 + {"critical": 2, "high": 1}.get(priority or "", 0)
    for term, weight in _named(profile, decisive):
        votes[term] = max(weight, votes.get(term, 0))
    return votes


def _named(profile: Profile, decisive: int) -> Iterator[tuple[str, int]]:
    for keyword in profile["keywords"]:
        stems = keyword["stems"]
        han = [stem[:2] for stem in stems if is_han(stem[0])][:1]
        # A whole phrase is seldom met, so it can afford to outrank lessons that only share its words.
        is_phrase = len(stems) > 1 and not han
        yield phrase_term(han or stems), DECISIVE if is_phrase else 100 + round(250 * keyword["telling"])
    for command in profile["commands"]:
        words = [word for word in command["words"][: len(command["head"].split()) or 1] if "*" not in word]
        if command["role"] == "keyword":
            yield command_term(words), decisive if " " in command["text"] else ENOUGH_VOTES
        elif command["role"] == "mistake":
            yield command_term(words), round(QUOTED * command["weight"])
    for code in profile["code"]:
        stems = stems_of(runs(code["text"])) if code["role"] == "mistake" and code["text"].isascii() else []
        if stems:
            yield phrase_term(stems), round(QUOTED * code["weight"])
    for file in profile["files"]:
        votes = decisive if file["role"] == "keyword" else round(QUOTED * file["weight"])
        yield file_term(surest_part(file["text"])), votes
    for _, message in profile["errors"]:
        yield error_term(max(message.split(), key=len)), decisive
