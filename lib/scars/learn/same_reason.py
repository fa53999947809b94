"""One command can be wrong for several reasons. Is a correction's reason the one that a lesson gives?"""

from __future__ import annotations

from scars.language.rarity import rarity
from scars.language.senses import EVERYDAY, senses
from scars.language.words import is_han, runs
from scars.learn.drafts import ANY_CORRECTION, NEGATIONS, USER_SAID
from scars.notice.subject import named_by
from scars.notice.subject_words import ABOUT_COMMANDS, ABOUT_FILES
from scars.rules.shell.commands import simple_commands
from scars.rules.shell.programs import program, rivals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson

# As much as one rare word, or two everyday ones.
ENOUGH = 2 * EVERYDAY
_RECALLS = ("again", "told", "lesson", "checklist", "reminder", "wieder", "gesagt", "说过", "又")
_FORBIDS = {*NEGATIONS, "no", "avoid", "stop", "kein", "keine", "niemals"}
_CONDITIONS = {"without", "unless", "until", "ohne"}  # "never apply without a plan" does not forbid applying
_OF_ANY_ACT = "write hand manually directly hell damn 不能 不行 不该 不许"


def is_other_reason(correction: Event, lesson: Lesson) -> bool:
    """Each gives a reason, and the two share no word. In doubt the reason is the same."""
    said, act = correction["text"], correction.get("command") or correction.get("target")
    advice = " ".join([lesson["title"], *lesson["checklist"], lesson["advice"]]).replace(USER_SAID, "")
    if correction["kind"] != "correction" or not act or _has_han(said) != _has_han(advice):
        return False
    if any(word in (said if is_han(word[0]) else runs(said)) for word in _RECALLS):
        return False
    taught = _concepts(" ".join([advice, lesson["context"] or "", *lesson["keywords"], lesson["body"][:6000]]))
    given = _concepts(said)
    if given.keys() & taught.keys() & _faulted(correction.get("command") or "", advice):
        return False
    # Both name the command, whatever they have against it.
    doing = ABOUT_COMMANDS if correction.get("command") else ABOUT_FILES
    neutral = _concepts(" ".join([act, *named_by(act), ANY_CORRECTION, doing, _OF_ANY_ACT]))
    reason = {concept: weight for concept, weight in given.items() if concept not in neutral}
    return sum(reason.values()) >= ENOUGH and bool(taught.keys() - neutral.keys()) and taught.keys().isdisjoint(reason)


def _has_han(text: str) -> bool:
    return any(map(is_han, text))


def _concepts(text: str) -> dict[str, float]:
    return {sense[1]: rarity(sense) for sense in senses(text) if rarity(sense) >= EVERYDAY}


def _faulted(command: str, advice: str) -> set[str]:
    """The parts of a command that are wrong in themselves: a switch, a tool that has a rival, what is forbidden."""
    words = runs(advice)
    parts = [word for at, word in enumerate(words) if not _FORBIDS.isdisjoint(words[max(0, at - 3) : at])]
    parts = parts if _CONDITIONS.isdisjoint(words) else []
    for argv in simple_commands(command):
        parts += ["force" if word == "-f" else word for word in argv if word.startswith("-")]
        replaced = any(set(runs(rival)) <= set(words) for rival in rivals(program(argv)))
        parts += [program(argv)] * replaced
    return _concepts(" ".join(parts)).keys() & _concepts(" ".join([command, *named_by(command)])).keys()
