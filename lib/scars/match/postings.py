"""The terms under which the index files a profile. A situation's `terms` are their counterpart."""

from __future__ import annotations

import re

from scars.language.words import is_han, runs
from scars.match.cues import required_text
from scars.match.match import DECISIVE, ENOUGH_VOTES
from scars.match.shape import anchor, spelling
from scars.match.wording import keys_of
from scars.privacy import MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Record

_QUOTED = 400


def postings(profile: Record, priority: str | None) -> dict[str, int]:
    decisive = DECISIVE + 1 + {"critical": 2, "high": 1}.get(priority or "", 0)
    weights: dict[str, int] = dict(profile.get("leads", {}))
    for term, weight in _anchors(profile, decisive):
        weights[term] = max(weight, weights.get(term, 0))
    return weights


def _anchors(profile: Record, decisive: int) -> Iterator[tuple[str, int]]:
    by_role = {"pattern": decisive + 5, "keyword": decisive, "mistake": _QUOTED, "remedy": _QUOTED // 3}
    for _, words, _, telling in profile.get("keywords", []):
        han = next((word[:2] for word in words if is_han(word[0])), "")
        # A whole phrase is seldom met, so it can afford to outrank lessons that only share its words.
        yield "=" + (han or " ".join(words[:2])), DECISIVE if len(words) > 1 and not han else 100 + round(250 * telling)
    for role, _, words, flags, head in profile.get("cues", []):
        if role == "mistake" and words:
            yield anchor(words[: head or 1], []), by_role[role]
        elif role == "keyword" and len(words) + len(flags) == 1:
            yield anchor(words, flags), ENOUGH_VOTES
        elif role != "remedy":
            yield anchor(words, flags), by_role[role]
    for role, code in profile.get("code", []):
        if role != "keyword" and code.isascii() and (keys := keys_of(runs(code))):
            yield "=" + " ".join(keys[:2]), by_role[role]
    for role, glob in profile.get("files", []):
        yield "!file " + _surest_part(glob), by_role[role]
    for _, words in profile.get("errors", []):
        yield "!error " + max(words.split(), key=len), decisive
    for command in profile.get("exact_command", [])[:1]:
        # With a secret taken out it is never spelled the same again, so it is found by its program.
        yield anchor([spelling(command.split()[1])], []) if MARK in command else command, decisive + 10
    if "exact_file" in profile:
        yield "!file " + profile["exact_file"].lower().rpartition("/")[2], decisive + 10


def _surest_part(glob: str) -> str:
    """A glob's plain file name, else its last plain folder, else its extension, else ""."""
    names = [name for name in glob.split("/") if name and set(name).isdisjoint("*?[{")]
    return "".join(names[-1:] or re.findall(r"\.\w+$", glob))


def needles(profile: Record) -> set[str]:
    """Text that an action must hold for one of the profile's regexes to be worth running."""
    return {text for pattern in profile.get("patterns", []) for text in required_text(pattern)}
