"""Clauses that forbid: "never run X", "use A, not B", "don't edit P", "no `X` in Y", "don't X unless I ask"."""

from __future__ import annotations

from scars.notice.plain import practices, things
from scars.notice.plain.clauses import Clause, is_act
from scars.notice.plain.conditions import asking_words, qualified
from scars.notice.plain.objects import banned
from scars.notice.plain.tokens import BANS, JOINS, VERBS, Token, roles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule


def is_ban(clause: Clause) -> bool:
    return not BANS.isdisjoint(roles(clause.main))


def bans(clause: Clause, homes: list[str]) -> list[Rule]:
    """`homes` are the files that the text around names as the one place for what is forbidden."""
    clause = _as_a_ban(clause)
    objects = _forbidden(clause)
    phrases = dict(clause.phrases)
    is_replaced = phrases.pop("instead", None) is not None
    has_objects = any(token.role in things.THINGS or token.text in practices.FILES for token in objects)
    if not has_objects and roles(objects) & {*VERBS} and roles(phrases.get("in", [])) & {"path", "name"}:
        objects = [*objects, *phrases.pop("in")]  # "edit anything in P"
    if objects and "flag" in roles(phrases.get("if", [])) and roles(phrases["if"]) <= {"flag", *JOINS}:
        objects = [*objects, *phrases.pop("if")]  # "push with --force"
    rules = banned(objects)
    for marker, phrase in phrases.items():
        rules = [each for rule in rules for each in qualified(rule, marker, phrase, homes, is_replaced)]
    rules = [_sparing_prose(rule, homes) for rule in rules if len(rule) > 1]
    if not any(map(is_act, objects)):
        return rules
    implied = [rule | {"unless_asked": asking_words(rule)} for rule in rules if _bans_the_everyday(rule)]
    return [rule for rule in rules if not _bans_the_everyday(rule)] + (implied if clause.is_whole else [])


def _as_a_ban(clause: Clause) -> Clause:
    """ "Ask before X" and "only X when asked" both say "never X unless asked"."""
    main = clause.main
    phrases = dict(clause.phrases)
    never = [Token("never", "")]
    if is_ban(clause):
        return _about_committing(clause)
    if phrases.keys() == {"if", "instead"} and all(roles(each) - {*JOINS} == {"command"} for each in phrases.values()):
        return Clause([Token("use", ""), *phrases.pop("if")], phrases)  # "run the tests with A, not B"
    if main and "asked" in roles([*main, *phrases.get("for", [])]) and "before" in phrases:
        asking = main + phrases.pop("for", []) + phrases.pop("if", [])
        if roles(asking) <= {"asked", "always", "person", *JOINS}:
            return Clause(never + phrases.pop("before"), phrases | {"unless": [Token("asked", "")]})
        return clause
    for marker in ("after", "if") if "only" in roles(main) else ():
        if "asked" in roles(phrases.get(marker, [])):
            phrases["unless"] = phrases.pop(marker)
    if "only" in roles(main) and "asked" in roles(phrases.get("unless", [])):
        return Clause(never + [token for token in main if token.role != "only"], phrases)
    return clause


def _about_committing(clause: Clause) -> Clause:
    """ "Don't include P in the commit" says "don't commit P"."""
    place = [token for token in clause.phrases.get("in", []) if token.role not in JOINS]
    if [token.text for token in place] != ["commit"] or "path" not in roles(clause.main) or len(clause.phrases) > 1:
        return clause
    return Clause([place[0] if token.role in ("use", "write") else token for token in clause.main], {})


def _forbidden(clause: Clause) -> list[Token]:
    """The verbs and objects. Nothing if the clause has a subject of its own, since it then only describes."""
    main = [token for token in clause.main if token.role != "always"]
    while main and main[0].role in JOINS:
        main = main[1:]
    while main and main[-1].role in JOINS:
        main = main[:-1]
    if not is_ban(clause):
        return _replaced(main, clause.phrases.get("instead", []))
    at = next(at for at, token in enumerate(main) if token.role in BANS)
    subject = main[:at]
    rest = [token for token in main[at + 1 :] if token.role not in BANS]
    has_verb = any(token.role in VERBS or is_act(token) for token in subject + rest)
    if roles(subject) & {"word", "describes", "it"}:
        return []
    if roles(subject) & {*things.THINGS} and roles(rest) & {*things.THINGS}:  # "`Order` must not use `Cart`"
        return []
    if main[at].role == "not" or (subject and not has_verb and main[at].role != "forbidden"):
        return []
    if main[at].role == "none" and not has_verb and ("word" in roles(rest) or not clause.is_whole):
        return []  # "no `x` or database is needed"
    if main[at].role == "none" and any(map(is_act, rest)) and ("word" in roles(rest) or _may_be_an_order(clause)):
        return []
    return subject + rest


def _may_be_an_order(clause: Clause) -> bool:
    """People leave out the comma of "no, commit and push"."""
    is_everyday = any(token.text in practices.EVERYDAY_ACTS for token in clause.main[:2])
    return is_everyday and "unless" not in clause.phrases


def _replaced(main: list[Token], replaced: list[Token]) -> list[Token]:
    if not main or not replaced or replaced[0].role == "word":
        return []
    if main[-1].role == "command" and roles(replaced) == {"flag"}:  # it is a flag of that command, and not of any
        replaced = [Token("command", main[-1].text.partition(" -")[0]), *replaced]
    both_run = main[-1].role == replaced[0].role == "command"
    if main[0].role in ("use", "run", "only") or main[-1].role == "use" or (both_run and len(main) <= 3):
        return [Token("use", ""), *replaced]
    return [main[0], *replaced] if main[0].role == "edit" and "word" not in roles(main) else []


def _sparing_prose(rule: Rule, homes: list[str]) -> Rule:
    if "adds" not in rule:
        return rule
    spared = homes if rule["files"] else [*homes, *practices.PROSE]
    return rule | {"except": rule.get("except", []) + spared}


def _bans_the_everyday(rule: Rule) -> bool:
    is_everyday = any(rule.get("commands") == practices.ACTS[act] for act in practices.EVERYDAY_ACTS)
    return is_everyday and len(rule) == 2
