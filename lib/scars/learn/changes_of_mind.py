"""Which lessons the user ends by "forget the pnpm rule" or "from now on you may push"."""

from __future__ import annotations

from scars.language.words import terms
from scars.lessons.writing import USER_SAID
from scars.notice.opposites import rule_covers, subject_words, without_asking
from scars.notice.plain.reader import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson, Remark, Rule


def ended(remark: Remark, lessons: list[Lesson]) -> list[Lesson]:
    if "allows" not in remark:
        return _meant(remark["forgets"], lessons)
    return [old for old in lessons if _forbids_just_that(old, remark["allows"])]


def _forbids_just_that(lesson: Lesson, allowed: Rule) -> bool:
    """Being allowed to push ends neither a ban on forcing a push, nor a rule to test first."""
    rule = lesson["rule"]
    if rule is None or rule.keys() & {"unless_ran", "unless_changed", "then"}:
        return False
    rule, allowed = without_asking(rule), without_asking(allowed)
    return rule_covers(rule, allowed) and rule_covers(allowed, rule)


def _meant(subject: str, lessons: list[Lesson]) -> list[Lesson]:
    """The rules of one sentence. If the words fit several, none is ended: the agent can ask, and `scars mark` it."""
    by_id = [lesson for lesson in lessons if lesson["id"].lower() in subject.split()]
    words = set(subject_words(subject))
    fitting = [lesson for lesson in lessons if words and words <= set(terms(_words_of(lesson)))]
    exactly = [lesson for lesson in fitting if words in _things_of(lesson)]
    for found in (by_id, exactly, fitting):
        if len({lesson["title"] for lesson in found}) == 1:
            return found
    return []


def _words_of(lesson: Lesson) -> str:
    quoted = [check for check in lesson["checklist"] if check.startswith(USER_SAID)]
    return " ".join([lesson["title"], *quoted, *_commands_of(lesson)])


def _commands_of(lesson: Lesson) -> list[str]:
    return lesson["rule"].get("commands", []) if lesson["rule"] else []


def _things_of(lesson: Lesson) -> list[set[str]]:
    advised = [token.text for statement in read(lesson["title"]) for token in statement.advised]
    return [set(terms(thing)) for thing in advised + _commands_of(lesson)]
