"""A message → what in it is meant to last: rules, wishes in the user's words, and the end of older ones."""

from __future__ import annotations

import os
import re

from scars.language import listed
from scars.language.words import terms
from scars.notice import durable
from scars.notice.opposites import subject_words
from scars.notice.plain import practices
from scars.notice.plain.bans import is_ban
from scars.notice.plain.reader import Statement, programs_in, read
from scars.notice.plain.tokens import roles
from scars.notice.steering import only_steers
from scars.rules.evaluate import breaches
from scars.rules.step import project_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from scars.base.records import Action, Remark, Rule


MIN_SUBJECT_WORDS = 2
MAX_WISH_CHARS = 300
_TASK_BEFORE = re.compile(r"(?i).+?(?:[,;]? (?:and|but|und|aber)|[,;] also|，(?:另外|还有)，?) ?(?:also )?(.+)")
_MOMENTS = ("branch", *practices.EVERYDAY_ACTS)


def remarks(words: str, turn: Sequence[Action], root: str) -> list[Remark]:
    """`turn` holds the agent's calls since the user's last message."""
    statements = read(words, programs_in(call["text"] for call in turn if call["action"] == "exec"))
    is_long = len(words) > durable.MAX_REMARK_CHARS
    found: list[Remark] = []
    before = ""
    for statement in statements:
        cue = durable.cue(statement.text, is_long and not statement.rules)
        if cue == "saved":
            found += _saved(statement.text)
        elif ended := _ended(statement.text, cue):
            found += ended
        elif durable.is_passing(statement.text) or _only_asks(statement.text, cue):
            pass
        elif statement.rules:
            found += _lasting(statement, cue, words, turn, root)
        else:
            found += _named_file(statement, cue, turn, root) or _wish(statement, cue, before)
        before = "" if statement.rules else statement.text
    return found


def broken_by(rule: Rule, turn: Sequence[Action], root: str) -> Action | None:
    """The call of the turn that the rule would have paused."""
    return next((call for call, _ in breaches(rule, turn, root)), None) if rule["before"] != "start" else None


def _only_asks(sentence: str, cue: str | None) -> bool:
    """Also without its mark: "should we use pnpm, not npm"."""
    if durable.is_question(sentence):
        return not cue
    rest = listed.after_opening(listed.searchable(sentence), "durable", "asks") or ""
    return rest.startswith(("we ", "i "))


def _lasting(statement: Statement, cue: str | None, words: str, turn: Sequence[Action], root: str) -> list[Remark]:
    """With no cue, "don't edit X" may be part of a task. It lasts if it corrects the agent, or stands by itself."""
    says_unless = any(
        "asked" in roles(part) for main, phrases, _ in statement.clauses for part in (main, *phrases.values())
    )
    text = _without_the_task(statement)
    found: list[Remark] = []
    for rule in statement.rules:
        if not (cue in ("said", "maybe") or says_unless) and only_steers(rule, statement):
            continue
        corrects = not _is_a_step(rule) and broken_by(rule, turn, root)
        if durable.may_be_a_complaint(statement.text) and not (corrects or says_unless or _is_a_step(rule)):
            continue
        if cue in ("said", "maybe") or says_unless or corrects or _stands_by_itself(rule, statement, words):
            found.append({"text": text, "rule": rule})
        elif "unless_asked" in rule and not listed.has(listed.searchable(words), "durable", "postpones"):
            found.append({"text": text, "rule": {"before": "start"}, "weak": True})  # "... but don't commit"
    return found


def _is_a_step(rule: Rule) -> bool:
    return "unless_ran" in rule or "unless_changed" in rule


def _stands_by_itself(rule: Rule, statement: Statement, words: str) -> bool:
    """It is the whole message. One that rules out a command need only open the message."""
    first = statement.clauses[0]
    is_code_anywhere = "adds" in rule and "in" not in first.phrases
    is_vague = is_code_anywhere or "unless_asked" in rule or any("*" in step for step in rule.get("unless_ran", []))
    opens_the_sentence = "word" not in roles(first.main) and (is_ban(first) or len(statement.clauses) == 1)
    if is_vague or not opens_the_sentence:
        return False
    if rule["before"] == "run" and rule.keys() <= {"before", "commands", "except"}:
        return words.startswith(statement.text) and len(words) <= MAX_WISH_CHARS
    return words == statement.text


def _without_the_task(statement: Statement) -> str:
    """ "Fix it all, and never push" → "never push"."""
    text = statement.text
    while shorter := _TASK_BEFORE.fullmatch(text):
        left_out = text[: shorter.start(1)]
        rules = [rule for each in read(shorter[1]) for rule in each.rules]
        is_condition = statement.clauses and statement.clauses[0].phrases.keys() & {"if", "after", "before"}
        if is_condition or rules != statement.rules or durable.cue(left_out) or not (rules or durable.cue(shorter[1])):
            break
        text = shorter[1]
    return text


def _saved(sentence: str) -> list[Remark]:
    """ "Add to AGENTS.md that ...". With only "add this", the agent alone knows what is meant."""
    text = " ".join(sentence.replace("*", " ").split())
    place = listed.find(text.lower(), "durable", "memories")
    rest = text[place[1] :].lstrip(" ,`") if place else ""
    kept = listed.after_opening(rest.lower(), "durable", "quotes")
    if not kept:
        return []
    found: list[Remark] = []
    for statement in read(rest[-len(kept) :]):
        found += [{"text": statement.text, "rule": rule} for rule in statement.rules] or _wish(statement, "said", "")
    return found


def _ended(sentence: str, cue: str | None) -> list[Remark]:
    """ "Forget the pnpm rule", with whatever follows it; and "from now on you may push"."""
    if subject := durable.rule_to_forget(sentence):
        rest = re.split(r"[,;，；]| - | — ", sentence, maxsplit=1)[1:]
        return [{"text": sentence, "forgets": subject}, *(remarks(rest[0].strip(), (), "") if rest else [])]
    text = listed.searchable(sentence)
    place = listed.find(text, "durable", "permits")
    is_lifted = listed.has(text, "durable", "lifts") and not durable.is_passing(text) and not durable.is_question(text)
    if not place or not (cue == "said" or is_lifted):
        return []
    rules = [rule for statement in read(f"never {text[place[1] :]}") for rule in statement.rules]
    if cue != "said":  # "you can push again" is leave for once
        rules = [rule for rule in rules if "unless_asked" not in rule and listed.has(text, "rules", "use")]
    return [{"text": sentence, "allows": rule} for rule in rules]


def _named_file(statement: Statement, cue: str | None, turn: Sequence[Action], root: str) -> list[Remark]:
    """ "Never edit that file" or "the base schema", if exactly one of the turn's files can be meant."""
    if not cue and not listed.has(listed.searchable(statement.text), "durable", "insists"):
        return []
    written = {
        project_path(os.path.join(root, call.get("cwd") or "", call["target"]), root)
        for call in turn
        if call["action"] == "write"
    }
    for clause in statement.clauses:
        said = roles(clause.main)
        if not is_ban(clause) or "edit" not in said or clause.phrases or not said.isdisjoint(("path", "code", "name")):
            continue
        names = set(terms(" ".join(token.text for token in clause.main if token.role == "word")))
        meant = [path for path in written if names & _words_of(path)] if names else list(written)
        if len(meant) == 1 and len(names) <= 2 and (names or "file" in said) and not meant[0].startswith("/"):
            return [{"text": statement.text, "rule": {"before": "edit", "files": meant}}]
    return []


def _words_of(path: str) -> set[str]:
    name = os.path.basename(path).rpartition(".")[0]
    return set(terms(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def _wish(statement: Statement, cue: str | None, before: str) -> list[Remark]:
    if cue in ("maybe", None):
        return []
    text = _without_the_task(statement)
    if not subject_words(text) and not durable.is_question(before):  # "... Remember that."
        text = f"{before} {text}".strip()
    said = listed.searchable(text)
    points_back = listed.has(said, "durable", "pointers") and not listed.has(said, "durable", "places")
    is_clear = cue == "said" and not points_back
    if len(subject_words(text)) < (1 if is_clear else MIN_SUBJECT_WORDS) or len(text) > MAX_WISH_CHARS:
        return []
    wish: Remark = {"text": text, "rule": _moment(statement)}
    return [wish | {"weak": True} if cue == "weak" else wish]


def _moment(statement: Statement) -> Rule:
    """A program cannot tell whether a wish is broken, so at its moment it only advises."""
    for clause in statement.clauses:
        named = clause.phrases.get("before", []) + clause.phrases.get("after", [])
        named += [token for token in clause.main if token.text == "branch" and token.role == "practice"]
        for token in named:
            if token.role == "practice" and token.text in _MOMENTS:
                return {"before": "run", "commands": list(practices.ACTS[token.text]), "then": "advise"}
    return {"before": "start"}
