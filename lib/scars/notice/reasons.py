"""Why the user objects: whether a correction says so, and whether the next message does."""

from __future__ import annotations

from scars.base.clock import epoch
from scars.language.words import terms
from scars.notice.cues import ROLE
from scars.notice.features import sentences
from scars.notice.subject import is_bare, named_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event

MAX_WAIT_SECONDS = 15 * 60

_EXPLAINS = ("because", "cause", "reason", "otherwise", "weil", "sonst", "grund", "因为", "原因", "否则")
_REPLACES = ("instead", "stattdessen", "改用")
_PRONOUNS = ("it", "its", "them", "they", "es", "它")
_POINTERS = ("that", "thats", "this", "those", "these", "das", "diese", "dieser", "那", "这")
_RELENTS = ("fine", "ok", "okay", "alright", "sorry", "misread", "egal", "没事")
# The roles of the words with which a new task, a question or a go-ahead begins.
_MOVES_ON = ("change", "help", "next", "now", "can", "what", "want", "praise", "wish", "works")
_GOES_AHEAD = ("go", "carry", "continue", "proceed", "resume", "let", "try", "anyway", "nevermind", "nvm", "weiter")
_OPENERS = ("yes", "please", "calm", "actually", "wait")


def lacks_reason(correction: Event) -> bool:
    """It says no more than what to stop: "no, stop", "don't push that"."""
    named = _named(correction)
    words = (token for sentence in sentences(correction["text"]) for token in sentence if token.isalpha())
    return all(is_bare(word) or named.issuperset(terms(word)) for word in words)


def gives_reason(words: str, prompt: Action, correction: Event, acted: bool) -> bool:
    """Whether these words refer to the correction before them. Once the agent has `acted` again, they must explain."""
    if (
        prompt.get("ts")
        and "ts" in correction
        and epoch(str(prompt["ts"])) - epoch(correction["ts"]) > MAX_WAIT_SECONDS
    ):
        return False
    tokens = [token for sentence in sentences(words) for token in sentence if token not in ",.?"]
    tokens = tokens[next((at for at, token in enumerate(tokens) if ROLE.get(token) not in _OPENERS), len(tokens)) :]
    if not tokens or words.startswith(("/", "!")) or tokens[:2] == ["never", "mind"]:
        return False
    if _has(tokens[:2], _EXPLAINS):
        return True
    if acted or is_bare(words) or _has(tokens, _RELENTS):
        return False
    moves_on = ROLE.get(tokens[0]) in _MOVES_ON or tokens[0] in _GOES_AHEAD
    named = not _named(correction).isdisjoint(terms(words))
    refers = named or _has(tokens, _EXPLAINS + _PRONOUNS) or _has(tokens[:2], _POINTERS)
    return _has(tokens, _REPLACES) or (refers and not moves_on)


def _has(tokens: list[str], words: tuple[str, ...]) -> bool:
    return any(word in tokens if word.isascii() else word in "".join(tokens) for word in words)


def _named(correction: Event) -> set[str]:
    return named_by(correction.get("command") or correction.get("target") or "")
