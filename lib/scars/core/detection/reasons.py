"""Why the user objects: whether a correction says so, and whether the next message does."""

from __future__ import annotations

from scars.core.clock import epoch
from scars.core.detection.cues import ROLE
from scars.core.detection.features import sentences
from scars.core.detection.subject import is_bare, named_by
from scars.core.words import terms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.records import Action, Event

MAX_WAIT_SECONDS = 15 * 60

_EXPLAINS = (
    "because",
    "cause",
    "since",
    "reason",
    "otherwise",
    "weil",
    "denn",
    "sonst",
    "grund",
    "因为",
    "原因",
    "否则",
)
# The roles of the words with which a new task, a question or a go-ahead begins.
_MOVES_ON = ("change", "help", "next", "now", "can", "what", "want", "praise", "wish", "works")
_GOES_AHEAD = ("go", "carry", "continue", "proceed", "resume", "let", "try", "anyway", "nevermind", "nvm", "weiter")
_OPENERS = ("yes", "please", "calm", "actually", "wait")


def lacks_reason(correction: Event) -> bool:
    """It says no more than what to stop: "no, stop", "don't push that"."""
    named = named_by(correction.get("command") or correction.get("target") or "")
    words = (token for sentence in sentences(correction["text"]) for token in sentence if token.isalpha())
    return all(is_bare(word) or named.issuperset(terms(word)) for word in words)


def gives_reason(words: str, prompt: Action, correction: Event, acted: bool) -> bool:
    """Whether these words explain the correction before them. Once the agent has `acted` again, they must say so."""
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
    explains = any(word in "".join(tokens[:2]) if not word.isascii() else word in tokens[:2] for word in _EXPLAINS)
    moves_on = ROLE.get(tokens[0]) in _MOVES_ON or tokens[0] in _GOES_AHEAD
    instead = any(ROLE.get(token) == "instead" for token in tokens)
    return explains or (not acted and (instead or not (moves_on or is_bare(words))))
