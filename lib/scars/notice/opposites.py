"""Whether two lessons say the same, the opposite, or neither. In doubt it is neither, and both stay."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from scars.language import listed, word_list
from scars.language.plain_words import FILLER
from scars.language.words import terms
from scars.lessons.writing import USER_SAID
from scars.notice.plain import practices, things
from scars.notice.plain.reader import read
from scars.rules.command_patterns import runs
from scars.rules.filing import SESSION_KEYS
from scars.rules.paths import fits_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    from scars.base.records import Lesson, Rule
    from scars.notice.plain.tokens import Token

    Relation = Literal["contradiction", "duplicate"] | None

_NEGATING_LISTS = (("common", "negations"), ("common", "replaces"), ("durable", "stop"))
_NAMING = ("commands", "files", "tools")
_CONDITIONS = ("branch", "existing", *SESSION_KEYS)


def relation(one: Lesson, other: Lesson) -> Relation:
    if contradicts(one, other):
        return "contradiction"
    return "duplicate" if covers(one, other) or covers(other, one) else None


def contradicts(one: Lesson, other: Lesson) -> bool:
    """One forbids what the other says to use, or they are the same words with the "not" moved."""
    if one["title"] == other["title"]:  # two rules from one sentence
        return False
    if _forbids_its_advice(one, other) or _forbids_its_advice(other, one):
        return True
    if _words(one["title"]).isdisjoint(_words(other["title"])):  # as with nearly every lesson that a new one meets
        return False
    first, second = stances(one["title"]), stances(other["title"])
    choices = _listed_terms("durable", "choices")
    differing = first.keys() ^ second.keys()
    if differing:
        is_choice = differing <= choices and differing & first.keys() and differing & second.keys()
        return bool(is_choice and first.keys() & second.keys() and all((first | second).values()))
    flipped = sum(first[word] != second[word] for word in first)
    return not (can_pause(one) and can_pause(other)) and flipped > 0 and 2 * flipped >= len(first)


def covers(old: Lesson, new: Lesson) -> bool:
    """`new` says nothing that `old` does not."""
    if new["rule"] and can_pause(new):
        return bool(old["rule"] and rule_covers(old["rule"], new["rule"]))
    said = stances(new["title"])
    return bool(said) and said.items() <= stances(old["title"]).items()


def rule_covers(old: Rule, new: Rule) -> bool:
    """Whatever breaks `new` breaks `old`, exceptions aside."""
    if old["before"] != new["before"] or any(old.get(key) != new.get(key) for key in ("adds", "spelled")):
        return False
    if any(key in old and key not in new for key in (*_NAMING, *_CONDITIONS)):
        return False
    if any(key in old and dict(old)[key] != dict(new)[key] for key in ("existing", "unless_ran", "unless_changed")):
        return False
    if "commands" in old and not _all_fit(new["commands"], old["commands"], runs):
        return False
    if "files" in old and not _all_fit(new["files"], old["files"], fits_path):
        return False
    return set(new.get("tools", [])) <= set(old.get("tools", []))


def _all_fit(items: list[str], patterns: list[str], fits: Callable[[str, str], bool]) -> bool:
    return all(any(item == pattern or fits(pattern, item) for pattern in patterns) for item in items)


def without_asking(rule: Rule) -> Rule:
    always = rule.copy()
    always.pop("unless_asked", None)
    return always


def can_pause(lesson: Lesson) -> bool:
    """It has a rule that can be broken, and not only a moment at which to be told."""
    rule = lesson["rule"]
    return bool(rule and rule["before"] != "start" and rule.get("then") != "advise")


@lru_cache(1024)
def _words(title: str) -> set[str]:
    return set(terms(listed.searchable(title))) - FILLER


@cache
def _listed_terms(topic: str, name: str) -> set[str]:
    return set(terms(" ".join(word_list(topic, name))))


@lru_cache(1024)
def stances(text: str) -> dict[str, bool]:
    """Each word of the subject, and whether the text is for it. From a "not" to the end of its clause it is against."""
    found: dict[str, bool] = {}
    for clause in re.split(r"[,;，；。—]|\. ", listed.searchable(text)):
        negations = [listed.find(clause, topic, name) for topic, name in _NEGATING_LISTS]
        start, end = min(filter(None, negations), default=(len(clause), len(clause)))
        is_double_negation = clause[end:].startswith(" forget")
        found |= dict.fromkeys(subject_words(clause[:start]), True)
        found |= dict.fromkeys(subject_words(clause[end:]), is_double_negation)
    return found


def subject_words(text: str) -> list[str]:
    text = listed.searchable(text)
    for name in ("lasting", "framing", "opens", "weak"):
        while place := listed.find(text, "durable", name):
            text = f"{text[: place[0]]} {text[place[1] :]}"
    empty = _listed_terms("durable", "empty")
    negations = _listed_terms("common", "negations")
    return [word for word in terms(text) if word not in FILLER and word not in empty and word not in negations]


@lru_cache(1024)
def _reading(words: str) -> tuple[list[Rule], list[Token]]:
    statements = read(words)
    rules = [rule for statement in statements for rule in statement.rules]
    advised = [token for statement in statements for token in statement.advised]
    return rules, advised


def _rules_and_advice(lesson: Lesson) -> tuple[list[Rule], list[Token]]:
    """A lesson with no rule is taken at its words. A draft of version 0.1 quotes the user in its checklist."""
    quoted = [check.partition('"')[2].rstrip('"') for check in lesson["checklist"] if check.startswith(USER_SAID)]
    rules, advised = _reading("\n".join(quoted or [lesson["title"]]))
    if lesson["rule"] and can_pause(lesson):
        rules = [lesson["rule"]]
    return rules, advised


def _forbids_its_advice(banning: Lesson, advising: Lesson) -> bool:
    rules, _ = _rules_and_advice(banning)
    own_rules, advised = _rules_and_advice(advising)
    if any(rule["before"] in ("edit", "read") and "adds" not in rule for rule in own_rules):
        return False  # the command beside "never edit gen/" is only a remedy
    return any(_forbids(rule, thing) for rule in rules for thing in advised)


def _forbids(rule: Rule, thing: Token) -> bool:
    if not rule.keys().isdisjoint(_CONDITIONS):
        return False
    if "adds" in rule:
        return thing.role != "command" and bool(re.search(rule["adds"], thing.text))
    command = things.as_command(thing.text) if thing.role == "command" and "files" not in rule else None
    if not command or any(runs(pattern, command) for pattern in rule.get("except", [])):
        return False
    uses = [command, f"{command} install"] if command in practices.STANDS_IN_FOR else [command]
    return any(runs(pattern, use) for pattern in rule.get("commands", []) for use in uses)
