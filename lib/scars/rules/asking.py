"""Whether a message asks for something: it has the word, and does not negate it."""

from __future__ import annotations

import re

_CLAUSE_ENDS = r"[.,;:!?](?=\s|$)|[\n，。；：！？]|\s[-–—]+\s|\b(?:but|just|then|aber|sondern|dann)\b|但是?|然后"
_NEGATION_BEFORE = (
    r"n['’]t\b|\b(?:no|not|never|dont|without|stop|avoid|skip|hold off|nicht|nie|niemals|kein\w*|ohne)\b|[不别勿]|无需|禁止"
)
_NEGATION_AFTER = r"\s*(?:\w+\s+){0,3}?(?:nicht|nichts|nie|niemals)\b"
_NO_NEGATION = r"(?:n['’]?t|not) forget|vergiss nicht|nicht vergessen|[别不]要?忘"


def asks_for(words: list[str], message: str) -> bool:
    clauses = re.split(_CLAUSE_ENDS, re.sub(_NO_NEGATION, " ", message.lower()))
    return any(_asks_in(clause, word.lower()) for clause in clauses for word in words if word.lower() in clause)


def _asks_in(clause: str, word: str) -> bool:
    # Chinese has no spaces, so only Latin letters beside the word make it part of another.
    for use in re.finditer(rf"(?<![a-z]){re.escape(word)}(?:e?s|e?n|[a-z]?ing)?(?![a-z])", clause):
        if not re.search(_NEGATION_BEFORE, clause[: use.start()]) and not re.match(_NEGATION_AFTER, clause[use.end() :]):
            return True
    return False
